export { Avatar } from "./Avatar";
export { ChannelIcon } from "./ChannelIcon";
export { usePhone, useTitle } from "./hooks";
export { notifyDone, notifyProblem } from "./notify";
export { Page, Panel } from "./Page";
export { PresenceDot } from "./PresenceDot";
export { EmptyState, ErrorState, Loaded, PageSkeleton, RowsSkeleton } from "./states";
