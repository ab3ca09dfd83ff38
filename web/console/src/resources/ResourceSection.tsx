import { Fragment, type ReactNode } from "react";
import { Navigate, Route, Routes, useParams } from "react-router";
import { useArea } from "../kit/area";
import { Collection, type Row } from "../kit/Collection";
import { Pending } from "../kit/Screen";
import { type Stored, useResource, useResources } from "./api";
import type { Kind } from "./specs";

/** What an editor is opened on. */
export interface Editing<K extends Kind> {
  section: string;
  kind: K;
  /** These are left out for a new resource. */
  stored?: Stored<K>;
  title?: string;
  reload?(): unknown;
}

interface Props<K extends Kind> {
  section: string;
  kind: K;
  row(stored: Stored<K>): Omit<Row, "id">;
  editor(editing: Editing<K>): ReactNode;
  /** Takes the place of an empty editor. */
  creator?: ReactNode;
  /** Takes the place of the plain list. */
  list?: ReactNode;
}

/** The list of one kind of resource, and the routes to its editor. */
export function ResourceSection<K extends Kind>(props: Props<K>) {
  const { section, kind, editor, creator, list } = props;
  const { listPath } = useArea();
  return (
    <Routes>
      <Route index element={list ?? <List {...props} />} />
      <Route path="new/*" element={creator ?? editor({ section, kind })} />
      <Route path="edit/:name" element={<Existing {...props} />} />
      <Route path="*" element={<Navigate to={listPath(section)} replace />} />
    </Routes>
  );
}

function List<K extends Kind>({ section, kind, row }: Props<K>) {
  return (
    <Collection section={section} query={useResources(kind)} row={(stored) => ({ id: stored.name, ...row(stored) })} />
  );
}

function Existing<K extends Kind>({ section, kind, row, editor }: Props<K>) {
  const { name = "" } = useParams();
  const query = useResource(kind, name);
  if (!query.data || query.error)
    return <Pending within={section} title={name} error={query.error} retry={query.refetch} />;
  const stored = query.data;
  // A form copies its data once, so each reading gets a new one.
  return (
    <Fragment key={`${name} ${query.dataUpdatedAt}`}>
      {editor({ section, kind, stored, title: row(stored).title, reload: query.refetch })}
    </Fragment>
  );
}
