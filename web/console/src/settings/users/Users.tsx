import { Badge } from "@mantine/core";
import { Route, Routes, useParams } from "react-router";
import { Problem, useMe } from "../../api";
import { Collection } from "../../kit/Collection";
import { Pending } from "../../kit/Screen";
import { facts } from "../../kit/text";
import { queueOption, useResources } from "../../resources/api";
import { Avatar } from "../../ui";
import { useT } from "../texts";
import { queuesOf, useUsers } from "./api";
import { UserEditor } from "./UserEditor";

export function Users() {
  return (
    <Routes>
      <Route path="*" element={<List />} />
      <Route path="new" element={<One />} />
      <Route path="edit/:id" element={<One />} />
    </Routes>
  );
}

function List() {
  const t = useT();
  const me = useMe();
  const queues = useResources("Queue").data ?? [];
  return (
    <Collection
      section="users"
      query={useUsers()}
      row={({ id, name, email, role, disabled, presence }) => ({
        id,
        title: name,
        detail: facts(
          email,
          queuesOf(email, queues)
            .map((queue) => queueOption(queue).label)
            .join(", "),
        ),
        picture: <Avatar name={name} presence={disabled ? undefined : presence} />,
        badges: (
          <>
            <Badge color={role === "attendant" ? "gray" : "brand"}>{t(`roles.${role}`)}</Badge>
            {id === me.id && <Badge color="gray">{t("users.you")}</Badge>}
            {disabled && <Badge color="red">{t("users.disabled")}</Badge>}
          </>
        ),
      })}
    />
  );
}

function One() {
  const t = useT();
  const { id } = useParams();
  const users = useUsers();
  const queues = useResources("Queue");
  const user = users.data?.find((user) => user.id === id);
  // The form copies what it opens with, which therefore must not be an old list.
  if (queues.data && queues.isFetchedAfterMount && users.isFetchedAfterMount && (user || !id)) {
    return <UserEditor key={id} user={user} queues={queues.data} />;
  }
  const missing = id && users.isFetchedAfterMount && !user ? new Problem(404) : undefined;
  return (
    <Pending
      within="users"
      title={user?.name ?? t("users.title")}
      error={users.error ?? queues.error ?? missing}
      retry={() => [users.refetch(), queues.refetch()]}
    />
  );
}
