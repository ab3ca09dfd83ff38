import { useDesk } from "../api";
import { useAgentCount } from "../desk/data/ai";
import { Loaded, Page, Panel, RowsSkeleton } from "../ui";
import { total, useFigures } from "./figures";
import { Queues } from "./Queues";
import { Summary } from "./Summary";
import { Team } from "./Team";
import { useT } from "./texts";

export default function Supervision() {
  const t = useT();
  const desk = useDesk();
  const figures = useFigures();
  const withAgents = useAgentCount();
  const both = {
    data: desk.data && figures.data && { desk: desk.data, figures: figures.data.items },
    error: desk.error ?? figures.error,
    refetch: () => Promise.all([desk.refetch(), figures.refetch()]),
  };
  const skeleton = (
    <Panel flush>
      <RowsSkeleton rows={6} />
    </Panel>
  );
  return (
    <Page title={t("title")} description={t("hint")} width={1200}>
      <Loaded query={both} skeleton={skeleton}>
        {({ desk, figures }) => (
          <>
            <Summary figures={total(figures)} withAgents={withAgents} />
            <Queues desk={desk} figures={figures} />
            <Team desk={desk} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
