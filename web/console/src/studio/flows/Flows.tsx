import { Route, Routes } from "react-router";
import { ImportFlows } from "../importing/ImportFlows";

export function Flows() {
  return (
    <Routes>
      <Route path="import" element={<ImportFlows />} />
    </Routes>
  );
}
