import { Badge } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Route, Routes } from "react-router";
import { api, ok } from "../../api";
import { useFormat } from "../../i18n";
import { Collection } from "../../kit/Collection";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { allPages } from "../../kit/pages";
import { facts } from "../../kit/text";
import { useT } from "../texts";
import { NewKey } from "./NewKey";
import { describeScopes } from "./Scopes";

export function Keys() {
  return (
    <Routes>
      <Route path="*" element={<List />} />
      <Route path="new" element={<NewKey />} />
    </Routes>
  );
}

function List() {
  const t = useT();
  const format = useFormat();
  const keys = useQuery({
    queryKey: ["api-keys"],
    queryFn: ({ signal }) => allPages((query) => ok(api.GET("/api-keys", { params: { query }, signal }))),
  });
  async function revoke(id: string) {
    await ok(api.DELETE("/api-keys/{id}", { params: { path: { id } } }));
    await keys.refetch();
  }
  return (
    <Collection
      section="keys"
      query={keys}
      row={({ id, name, role, scopes, queues, createdAt }) => ({
        id,
        title: name,
        badges: <Badge color={role === "attendant" ? "gray" : "brand"}>{t(`roles.${role}`)}</Badge>,
        detail: facts(
          t("keys.created", { date: format.date(createdAt) }),
          scopes?.length ? describeScopes(scopes) : t("keys.everything"),
          Boolean(queues?.length) && `${t("queues.title")}: ${queues?.join(", ")}`,
        ),
        action: (
          <ConfirmButton
            size="xs"
            label={t("keys.revoke")}
            aria-label={`${t("keys.revoke")} ${name}`}
            question={t("keys.revokeQuestion", { name })}
            consequence={t("keys.revokeHint")}
            done={t("keys.revoked")}
            act={() => revoke(id)}
          />
        ),
      })}
    />
  );
}
