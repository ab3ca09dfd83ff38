import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import { useResources } from "./api";
import type { ChannelType } from "./specs";

interface Props extends NativeSelectProps {
  channelType: ChannelType;
  /** Said if there is no channel of the type. */
  none: string;
}

/** One of the channels of a type. */
export function ChannelSelect({ channelType, none, ...select }: Props) {
  const channels = useResources("Channel").data;
  const names = channels?.filter(({ spec }) => spec.type === channelType).map(({ name }) => name);
  const data = [...new Set([String(select.value ?? ""), ...(names ?? [])])].sort();
  return <NativeSelect {...select} data={data} description={names?.length === 0 ? none : select.description} />;
}
