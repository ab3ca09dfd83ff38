import { Route, Routes, useParams } from "react-router";
import { NotFound } from "../shell/deadEnds";
import { Loaded, PageSkeleton } from "../ui";
import { useCampaign } from "./api";
import { Composer } from "./compose/Composer";
import { NewCampaign } from "./compose/NewCampaign";
import { List } from "./List";
import { Results } from "./results/Results";

export default function Campaigns() {
  return (
    <Routes>
      <Route index element={<List />} />
      <Route path="new" element={<NewCampaign />} />
      <Route path=":id" element={<One />} />
      <Route path=":id/edit" element={<One editing />} />
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}

function One({ editing }: { editing?: boolean }) {
  const { id = "" } = useParams();
  return (
    <Loaded query={useCampaign(id)} skeleton={<PageSkeleton />}>
      {(campaign) =>
        campaign.status === "draft" || (editing && campaign.status === "paused") ? (
          <Composer key={id} campaign={campaign} />
        ) : (
          <Results key={id} campaign={campaign} />
        )
      }
    </Loaded>
  );
}
