import { useQuery } from "@tanstack/react-query";
import { ReactFlowProvider } from "@xyflow/react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { ErrorState, Page, PageSkeleton } from "../../ui";
import { type Opened, openFlow } from "./api";
import { createKeeper, KeeperContext } from "./keeper";
import { createStudio, StudioContext } from "./store";
import { Workbench } from "./Workbench";

export default function Builder({ name }: { name: string }) {
  const query = useQuery({
    queryKey: ["flows", name, "opened"],
    queryFn: () => openFlow(name),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    structuralSharing: false,
    meta: { still: true },
  });
  if (query.data) return <Session name={name} opened={query.data} />;
  if (!query.error) return <PageSkeleton />;
  return (
    <Page title={name}>
      <ErrorState error={query.error} onRetry={query.refetch} />
    </Page>
  );
}

function Session({ name, opened }: { name: string; opened: Opened }) {
  const block = useSearchParams()[0].get("block") ?? "";
  const [{ studio, keeper }] = useState(() => {
    const studio = createStudio(name, opened.definition);
    if (Object.hasOwn(opened.definition.blocks, block)) studio.setState({ selected: [block], focus: { block } });
    return { studio, keeper: createKeeper(studio, opened) };
  });
  return (
    <StudioContext value={studio}>
      <KeeperContext value={keeper}>
        <ReactFlowProvider>
          <Workbench unreadable={opened.unreadable ? opened.saved : undefined} />
        </ReactFlowProvider>
      </KeeperContext>
    </StudioContext>
  );
}
