import { Checkbox, Input, Table } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, ok } from "../../api";
import { findText } from "../../i18n/texts";
import { Loaded } from "../../ui";
import { texts, useT } from "../texts";

// A scope is AREA:read or AREA:write. The server lists them, so an area may be newer than these texts.
const rights = ["read", "write"] as const;
const areaName = (area: string) => findText(`keys.areas.${area}`) ?? area;
const areasOf = (scopes: string[]) =>
  [...new Set(scopes.map((scope) => scope.replace(/:.*/, "")))].sort((a, b) => areaName(a).localeCompare(areaName(b)));

export function describeScopes(scopes: string[]): string {
  const granted = (area: string) =>
    rights.filter((right) => scopes.includes(`${area}:${right}`)).map((right) => texts(`keys.${right}`).toLowerCase());
  return areasOf(scopes)
    .map((area) => `${areaName(area)} (${granted(area).join(", ")})`)
    .join(", ");
}

export function Scopes({
  value = [],
  onChange,
  error,
}: {
  value?: string[];
  onChange(scopes: string[]): void;
  error?: ReactNode;
}) {
  const t = useT();
  const known = useQuery({
    queryKey: ["api-keys", "scopes"],
    queryFn: ({ signal }) => ok(api.GET("/api-keys/scopes", { signal })),
  });
  const toggle = (scope: string, on: boolean) =>
    onChange(on ? [...value, scope] : value.filter((other) => other !== scope));
  return (
    <Loaded query={known}>
      {({ items }) => (
        <div>
          {error && <Input.Error>{error}</Input.Error>}
          <Table verticalSpacing={7} horizontalSpacing="xs" highlightOnHover aria-label={t("keys.reach")}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t("keys.area")}</Table.Th>
                {rights.map((right) => (
                  <Table.Th key={right} w={72}>
                    {t(`keys.${right}`)}
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {areasOf(items).map((area) => (
                <Table.Tr key={area}>
                  <Table.Td>{areaName(area)}</Table.Td>
                  {rights.map((right) => {
                    const scope = `${area}:${right}`;
                    return (
                      <Table.Td key={right}>
                        {items.includes(scope) && (
                          <Checkbox
                            aria-label={`${areaName(area)}: ${t(`keys.${right}`)}`}
                            checked={value.includes(scope)}
                            onChange={(event) => toggle(scope, event.target.checked)}
                          />
                        )}
                      </Table.Td>
                    );
                  })}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </div>
      )}
    </Loaded>
  );
}
