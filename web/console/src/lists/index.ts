export { ExportContactsDialog } from "./ExportContactsDialog";
export { ImportContactsDialog } from "./ImportContactsDialog";
export { ListUpload } from "./ListUpload";
export { type ListFile, type ListReport, sendList } from "./send";
