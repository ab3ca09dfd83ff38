import { Text } from "@mantine/core";
import { Link, Route, Routes } from "react-router";
import { Tile } from "../../kit/Collection";
import { Screen } from "../../kit/Screen";
import { facts } from "../../kit/text";
import { ResourceSection } from "../../resources/ResourceSection";
import { ChannelIcon } from "../../ui";
import { newPath } from "../sections";
import { useT } from "../texts";
import { ChannelEditor } from "./ChannelEditor";
import { Connect } from "./Connect";
import classes from "./channels.module.css";
import { channelTypes } from "./values";

export function Channels() {
  const t = useT();
  return (
    <ResourceSection
      section="channels"
      kind="Channel"
      row={({ name, spec }) => ({
        title: name,
        picture: (
          <Tile>
            <ChannelIcon type={spec.type} size={20} />
          </Tile>
        ),
        detail: facts(
          t(`${spec.type}.title`),
          spec.username && `@${spec.username}`,
          t("channels.answeredBy", { flow: spec.flow }),
        ),
      })}
      editor={(editing) => <ChannelEditor {...editing} />}
      creator={
        <Routes>
          <Route path="*" element={<TypeChoice />} />
          {channelTypes.map((type) => (
            <Route key={type} path={type} element={<Connect key={type} type={type} />} />
          ))}
        </Routes>
      }
    />
  );
}

function TypeChoice() {
  const t = useT();
  return (
    <Screen within="channels" title={t("channels.add")} description={t("channels.choose")}>
      <div className={classes.types}>
        {channelTypes.map((type) => (
          <Link key={type} to={`${newPath("channels")}/${type}`} className={`${classes.type} mantine-focus-auto`}>
            <span aria-hidden>
              <ChannelIcon type={type} size={32} />
            </span>
            <Text fw={600} fz="lg">
              {t(`${type}.title`)}
            </Text>
            <Text c="dimmed" fz={13}>
              {t(`${type}.needs`)}
            </Text>
          </Link>
        ))}
      </div>
    </Screen>
  );
}
