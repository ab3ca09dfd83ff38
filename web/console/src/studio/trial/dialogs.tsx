import { Autocomplete, Group, NativeSelect, NumberInput, Select, TagsInput, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { checkDuration, DurationInput, milliseconds } from "../../kit/DurationInput";
import { useStudio } from "../builder/store";
import { AnswerInput } from "./AnswerInput";
import { AskDialog } from "./AskDialog";
import { PairsField } from "./PairsField";
import { useT } from "./texts";
import type { Step } from "./types";
import { read, span } from "./values";

// Each of these asks for one kind of step.

interface Props<Given = Step> {
  take(step: Given): Promise<unknown>;
  onClose(): void;
}

const files = {
  image: { mimeType: "image/jpeg", filename: "photo.jpg" },
  document: { mimeType: "application/pdf", filename: "document.pdf" },
  audio: { mimeType: "audio/ogg", filename: "audio.ogg" },
  video: { mimeType: "video/mp4", filename: "video.mp4" },
  sticker: { mimeType: "image/webp", filename: "sticker.webp" },
};
type FileKind = keyof typeof files;

export function FileDialog({ take, onClose }: Props) {
  const t = useT();
  const [media, setMedia] = useState({ kind: "image", ...files.image, caption: "" });
  const field = (name: "filename" | "mimeType" | "caption") => (
    <TextInput
      flex={1}
      label={t(`file.${name}`)}
      value={media[name]}
      onChange={(event) => setMedia({ ...media, [name]: event.target.value })}
    />
  );
  return (
    <AskDialog title={t("file.title")} action={t("composer.send")} submit={() => take({ media })} onClose={onClose}>
      <NativeSelect
        label={t("file.kind")}
        description={t("file.hint")}
        data={(Object.keys(files) as FileKind[]).map((value) => ({ value, label: t(`file.kinds.${value}`) }))}
        value={media.kind}
        onChange={({ target: { value } }) => setMedia({ ...media, kind: value, ...files[value as FileKind] })}
      />
      <Group gap="sm">
        {field("filename")}
        {field("mimeType")}
      </Group>
      {field("caption")}
    </AskDialog>
  );
}

export function PlaceDialog({ take, onClose }: Props) {
  const t = useT();
  const [place, setPlace] = useState({ latitude: "-23.5614", longitude: "-46.6559", name: "" });
  const location = { ...place, latitude: Number(place.latitude) || 0, longitude: Number(place.longitude) || 0 };
  const degrees = (name: "latitude" | "longitude", limit: number) => (
    <NumberInput
      flex={1}
      hideControls
      label={t(`place.${name}`)}
      min={-limit}
      max={limit}
      value={place[name]}
      onChange={(value) => setPlace({ ...place, [name]: String(value) })}
    />
  );
  return (
    <AskDialog title={t("place.title")} action={t("composer.send")} submit={() => take({ location })} onClose={onClose}>
      <Group gap="sm">
        {degrees("latitude", 90)}
        {degrees("longitude", 180)}
      </Group>
      <TextInput
        label={t("place.name")}
        value={place.name}
        onChange={(event) => setPlace({ ...place, name: event.target.value })}
      />
    </AskDialog>
  );
}

export function FormDialog({ take, onClose }: Props) {
  const t = useT();
  const [form, setForm] = useState({});
  return (
    <AskDialog title={t("form.title")} action={t("composer.send")} submit={() => take({ form })} onClose={onClose}>
      <PairsField label={t("form.answers")} onChange={setForm} />
    </AskDialog>
  );
}

export function TimeDialog({ take, onClose }: Props) {
  const t = useT();
  const [time, setTime] = useState("5m");
  const error = checkDuration(time);
  const submit = () => take({ advance: span(milliseconds(time)) });
  return (
    <AskDialog
      title={t("time.title")}
      action={t("time.action")}
      ready={time !== "" && !error}
      submit={submit}
      onClose={onClose}
    >
      <DurationInput label={t("time.span")} placeholder="" value={time} onChange={setTime} error={error} />
    </AskDialog>
  );
}

export function EventDialog({ take, onClose, eventKey }: Props<string> & { eventKey: string }) {
  const t = useT();
  const [data, setData] = useState("{}");
  // JSON goes as it was typed, as a long number would not survive being read here.
  const json = read(data) === data ? JSON.stringify(data) : data;
  const submit = () => take(`{"event":{"key":${JSON.stringify(eventKey)},"data":${json}}}`);
  return (
    <AskDialog title={t("event.title")} action={t("event.action")} submit={submit} onClose={onClose}>
      <Text>{t("event.awaited", { key: eventKey })}</Text>
      <AnswerInput
        label={t("event.data")}
        data-autofocus
        value={data}
        onChange={(event) => setData(event.target.value)}
      />
    </AskDialog>
  );
}

const closeReasons = ["resolved", "idle", "left"];

export function ReturnDialog({ take, onClose, outcomes }: Props & { outcomes?: string[] }) {
  const t = useT();
  const known = outcomes ?? closeReasons;
  const [outcome, setOutcome] = useState(known[0] ?? "");
  const [tags, setTags] = useState<string[]>();
  const [values, setValues] = useState<Record<string, unknown>>();
  const submit = () => take({ return: { outcome, tags, values } });
  return (
    <AskDialog title={t("return.title")} action={t("return.action")} submit={submit} onClose={onClose}>
      <Autocomplete
        label={t("return.outcome")}
        description={t(outcomes ? "return.agentHint" : "return.personHint")}
        data={known}
        filter={({ options }) => options}
        openOnFocus={false}
        value={outcome}
        onChange={setOutcome}
      />
      {!outcomes && <TagsInput label={t("return.tags")} value={tags ?? []} onChange={setTags} />}
      <PairsField label={t("return.values")} onChange={setValues} />
    </AskDialog>
  );
}

export function JumpDialog({ take, onClose }: Props) {
  const t = useT();
  const { definition, selected } = useStudio((studio) => studio);
  const [block, setBlock] = useState(selected[0] ?? definition.start);
  const [variables, setVariables] = useState<Record<string, unknown>>();
  return (
    <AskDialog
      title={t("jump.title")}
      action={t("jump.action")}
      submit={() => take({ jump: { block, variables } })}
      onClose={onClose}
    >
      <Select
        label={t("jump.block")}
        searchable
        allowDeselect={false}
        data={Object.entries(definition.blocks).map(([value, { title }]) => ({ value, label: title || value }))}
        value={block}
        onChange={(chosen) => chosen && setBlock(chosen)}
      />
      <PairsField label={t("variables")} initial={definition.variables} onChange={setVariables} />
    </AskDialog>
  );
}
