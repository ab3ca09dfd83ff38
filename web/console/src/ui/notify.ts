import { notifications } from "@mantine/notifications";
import { problemMessage } from "../api/problem";

export function notifyDone(message: string): void {
  notifications.show({ message, color: "brand", withBorder: true, role: "status" });
}

export function notifyProblem(error: unknown): void {
  const message = problemMessage(error);
  notifications.show({ id: message, message, color: "red", withBorder: true, autoClose: 8_000 });
}
