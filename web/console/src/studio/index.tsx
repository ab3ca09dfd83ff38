import { type ComponentType, lazy, Suspense } from "react";
import { useMatch } from "react-router";
import { Sections } from "../kit/Sections";
import { PageSkeleton } from "../ui";
import { CommentRules } from "./comments/CommentRules";
import { FormEndpoints } from "./endpoints/FormEndpoints";
import { Flows } from "./flows/Flows";
import { type Section, sections } from "./sections";
import { Tools } from "./tools/Tools";
import "./texts";

const Builder = lazy(() => import("./builder/Builder"));

const screens: Record<Section, ComponentType> = {
  flows: Flows,
  comments: CommentRules,
  tools: Tools,
  endpoints: FormEndpoints,
};

export default function Studio() {
  // The canvas needs the room that the sections' navigation would take.
  const name = useMatch("/studio/flows/edit/:name")?.params.name;
  if (!name) return <Sections name="studio" sections={sections} screens={screens} />;
  return (
    <Suspense fallback={<PageSkeleton />}>
      <Builder key={name} name={name} />
    </Suspense>
  );
}
