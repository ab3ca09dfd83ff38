import { NativeSelect } from "@mantine/core";
import { useStudio } from "../../builder/store";
import type { Block } from "../../model/definition";
import { BlockField } from "../fields/BlockField";
import { NumberField } from "../fields/plain";
import { Boxes } from "../form/Boxes";
import { Section } from "../form/layout";
import { NotesOn } from "../form/Notes";
import { useBlockName, usePresent, useValue, Within } from "../form/scope";
import { useRestructure } from "../form/useRestructure";
import { useT } from "../texts";
import { Conditions } from "./Conditions";
import { TransferFields } from "./TransferFields";

const lastWays = ["next", "split", "jump"] as const;
type LastWay = (typeof lastWays)[number];

/** The conditions of a block, and where it leads if none is true. */
export function Ways() {
  const t = useT();
  const present = usePresent(lastWays);
  const hasConditions = usePresent(["outputConditions"]).length > 0;
  const restructure = useRestructure<Block>();
  const shown = present.length > 0 ? present : ["next"];
  const choose = (way: LastWay) =>
    restructure((block) => {
      const next = block.next ?? block.split?.[0]?.next ?? "";
      for (const field of lastWays) delete block[field];
      if (way === "jump") block.jump = { flow: "" };
      else if (way === "split") block.split = [next, ""].map((next) => ({ weight: 50, next }));
      else if (next) block.next = next;
    });
  return (
    <Section title={t("ways.title")} hint={hasConditions ? t("ways.hint") : undefined}>
      <Conditions />
      <NativeSelect
        label={t(hasConditions ? "ways.otherwise" : "ways.always")}
        data={lastWays.map((value) => ({ value, label: t(`ways.kinds.${value}`) }))}
        value={shown[0]}
        onChange={({ target }) => choose(target.value as LastWay)}
      />
      {shown.includes("next") && (
        <BlockField name="next" bare computable label={t("ways.next")} placeholder={t("ways.end")} />
      )}
      {shown.includes("split") && (
        <Boxes
          name="split"
          title={(number) => t("ways.share", { number })}
          add={t("ways.addShare")}
          blank={{ weight: 50, next: "" }}
        >
          <Weight />
          <BlockField name="next" required label={t("ways.goTo")} />
        </Boxes>
      )}
      {shown.includes("jump") && (
        <Within name="jump">
          <TransferFields />
          <NotesOn />
        </Within>
      )}
    </Section>
  );
}

function Weight() {
  const t = useT();
  const name = useBlockName() ?? "";
  const weight = useValue<number>("weight") ?? 0;
  const total = useStudio(({ definition }) =>
    definition.blocks[name]?.split?.reduce((sum, share) => sum + share.weight, 0),
  );
  const percent = total ? Math.round((100 * weight) / total) : 0;
  return (
    <NumberField name="weight" required count label={t("ways.weight")} description={t("ways.chance", { percent })} />
  );
}
