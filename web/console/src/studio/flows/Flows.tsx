import { Badge, Button } from "@mantine/core";
import { IconFileImport, IconSitemap } from "@tabler/icons-react";
import { Link, Navigate, Route, Routes } from "react-router";
import { Collection, Tile } from "../../kit/Collection";
import { facts } from "../../kit/text";
import { useResources } from "../../resources/api";
import { useFlows } from "../builder/api";
import { ImportFlows } from "../importing/ImportFlows";
import { listPath } from "../sections";
import { useT } from "../texts";
import { NewFlow } from "./NewFlow";

export function Flows() {
  return (
    <Routes>
      <Route index element={<List />} />
      <Route path="new" element={<NewFlow />} />
      <Route path="import" element={<ImportFlows />} />
      <Route path="*" element={<Navigate to={listPath("flows")} replace />} />
    </Routes>
  );
}

function List() {
  const t = useT();
  const channels = useResources("Channel").data ?? [];
  const importing = (
    <Button
      component={Link}
      to={`${listPath("flows")}/import`}
      variant="default"
      leftSection={<IconFileImport size={16} aria-hidden />}
    >
      {t("flows.import")}
    </Button>
  );
  return (
    <Collection
      section="flows"
      query={useFlows()}
      otherAdd={importing}
      row={({ name, version, draftRevision, draftSavedBy }) => {
        const answering = channels.filter(({ spec }) => spec.flow === name).map(({ name }) => name);
        return {
          id: name,
          title: name,
          picture: (
            <Tile>
              <IconSitemap size={18} aria-hidden />
            </Tile>
          ),
          badges: (
            <>
              {version && <Badge color="green">{t("versions.liveNumber", { version })}</Badge>}
              {draftRevision && <Badge color="yellow">{t("versions.draft")}</Badge>}
            </>
          ),
          detail: facts(
            answering.length > 0 && t("flows.answers", { channels: answering.join(", ") }),
            draftSavedBy && t("flows.draftBy", { name: draftSavedBy }),
          ),
        };
      }}
    />
  );
}
