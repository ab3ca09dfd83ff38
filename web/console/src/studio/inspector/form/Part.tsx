import type { ReactNode } from "react";
import { RemoveButton } from "../../../kit/RemoveButton";
import { useT } from "../texts";
import { Box } from "./layout";
import { useRestructure } from "./useRestructure";

interface Props {
  title: string;
  /** What goes when it is removed. */
  fields: string[];
  children: ReactNode;
}

/** An optional part of something, such as a message's link. */
export function Part({ title, fields, children }: Props) {
  const t = useT();
  const restructure = useRestructure<Record<string, unknown>>();
  const remove = () =>
    restructure((holder) => {
      for (const field of fields) delete holder[field];
    });
  return (
    <Box title={title} tools={<RemoveButton label={t("remove", { name: title })} onClick={remove} />}>
      {children}
    </Box>
  );
}
