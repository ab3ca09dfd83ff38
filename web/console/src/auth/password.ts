import { texts } from "../texts";

/** The server's rule, which has more to say about passwords that are easily guessed. */
export const minPasswordLength = 10;

export function checkPassword(password: string): string | null {
  return [...password].length < minPasswordLength ? texts("fields.passwordRule", { min: minPasswordLength }) : null;
}
