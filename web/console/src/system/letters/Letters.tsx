import { Route, Routes } from "react-router";
import { Letter } from "./Letter";
import { LetterList } from "./LetterList";

export function Letters() {
  return (
    <Routes>
      <Route index element={<LetterList />} />
      <Route path=":id" element={<Letter />} />
    </Routes>
  );
}
