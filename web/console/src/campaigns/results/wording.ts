import { findText } from "../../i18n/texts";
import { texts } from "../texts";

/** Why a recipient was not reached: a word of flowai's, or a code of Meta's. */
export function causeText(cause: string): string {
  return findText(`campaignCauses.${cause}`) ?? texts("failures.code", { code: cause });
}
