import { Alert, Loader, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Schema } from "../api";
import { type Format, useFormat } from "../i18n";
import { ChannelIcon } from "../ui";
import classes from "./reports.module.css";
import { useT } from "./texts";

export function Swatch({ color, children }: { color: string; children: ReactNode }) {
  return (
    <span className={classes.named}>
      <span className={classes.swatch} style={{ background: color }} />
      {children}
    </span>
  );
}

export function ChannelName({ channel, channelType }: Pick<Schema<"ChannelVolume">, "channel" | "channelType">) {
  return (
    <span className={classes.named}>
      {channelType && <ChannelIcon type={channelType} />}
      {channel}
    </span>
  );
}

/** A part of a whole, drawn. The figure must stand beside it. */
export function Meter({ part, whole, color = "var(--accent)" }: { part: number; whole: number; color?: string }) {
  return (
    <span className={classes.meter} aria-hidden>
      <span style={{ width: `${Math.min(100, (100 * part) / Math.max(whole, 1))}%`, background: color }} />
    </span>
  );
}

/** A part can pass its whole where a range cuts a visit in two. */
export function percentOf(format: Format, part: number, whole: number): string {
  const percent = part && Math.min(100, (100 * part) / whole);
  return `${format.number(percent, percent < 10 ? 1 : 0)}%`;
}

/** A count, with its share in a quieter voice. */
export function Share({ part, whole }: { part: number; whole: number }) {
  const format = useFormat();
  return (
    <>
      {format.number(part)} <span className={classes.share}>{percentOf(format, part, whole)}</span>
    </>
  );
}

export interface Column<Row> {
  title: string;
  /** A number is written as a count. */
  cell(row: Row): ReactNode;
}

interface TableProps<Row> {
  rows: Row[];
  keyOf(row: Row): string;
  /** The first names the row, and the others are figures. */
  columns: Column<Row>[];
  /** How many more rows the download has. */
  omitted?: number;
}

export function FigureTable<Row>({ rows, keyOf, columns, omitted }: TableProps<Row>) {
  const t = useT();
  const format = useFormat();
  const written = (cell: ReactNode) => (typeof cell === "number" ? format.number(cell) : cell);
  return (
    <>
      <div className={classes.scroll}>
        <Table className={classes.table}>
          <Table.Thead>
            <Table.Tr>
              {columns.map(({ title }) => (
                <Table.Th key={title}>{title}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={keyOf(row)}>
                {columns.map(({ title, cell }) => (
                  <Table.Td key={title}>{written(cell(row))}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {omitted ? (
        <Text fz="xs" c="dimmed" px="md" py="xs">
          {t("omitted", { rows: format.number(omitted) })}
        </Text>
      ) : null}
    </>
  );
}

export function Note({ children }: { children: ReactNode }) {
  return (
    <Text fz="xs" c="dimmed">
      {children}
    </Text>
  );
}

export function Backlog({ rows }: { rows?: number }) {
  const t = useT();
  const format = useFormat();
  if (!rows) return null;
  return (
    <Alert color="yellow" role="status" py="xs" flex="none" icon={<Loader size={16} color="yellow" />}>
      {t("backlog", { rows: format.number(rows) })}
    </Alert>
  );
}
