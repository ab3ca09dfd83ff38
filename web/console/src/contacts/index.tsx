import { Sections } from "../kit/Sections";
import { People } from "./People";
import { Privacy } from "./Privacy";
import { Segments } from "./Segments";
import { sections } from "./sections";
import "./texts";

export default function Contacts() {
  return (
    <Sections name="contacts" sections={sections} screens={{ people: People, segments: Segments, privacy: Privacy }} />
  );
}
