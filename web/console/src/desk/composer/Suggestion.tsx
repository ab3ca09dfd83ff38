import { Button, CloseButton } from "@mantine/core";
import { IconAlertCircle, IconSparkles } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { api, ok, problemMessage } from "../../api";
import { useHasModel } from "../data/ai";
import { about } from "../data/tickets";
import type { Ticket } from "../data/types";
import { useWork } from "../data/work";
import { useT } from "../texts";
import css from "./composer.module.css";

/**
 * Has a model draft a reply. It fills an empty box, and otherwise waits beside the draft:
 * put under the fingers of somebody who is typing, it could be sent unread.
 */
export function useSuggestion(ticket: Ticket, focus: () => void) {
  const { drafts } = useWork();
  const request = useMutation({
    meta: { inline: true },
    async mutationFn() {
      const { text } = await ok(api.POST("/tickets/{id}/suggestion", about(ticket)));
      const waits = !!drafts.get()[ticket.id]?.reply.trim();
      if (!waits) drafts.change(ticket.id, { reply: text });
      return { text, waits };
    },
  });
  return {
    request,
    available: useHasModel(),
    ask() {
      if (!request.isPending) request.mutate();
      focus();
    },
    /** Puts a waiting suggestion after the draft. */
    add(text: string) {
      drafts.change(ticket.id, ({ reply }) => ({ reply: `${reply.trim()}\n\n${text}`.trim() }));
      request.reset();
      focus();
    },
  };
}

type Suggestion = ReturnType<typeof useSuggestion>;

export function SuggestButton({ suggestion }: { suggestion: Suggestion }) {
  const t = useT();
  return (
    <Button
      className={css.suggest}
      variant="subtle"
      color="grape"
      c="var(--ai)"
      h={32}
      px={7}
      fz={13}
      aria-label={t("suggest.ask")}
      loading={suggestion.request.isPending}
      onClick={suggestion.ask}
    >
      <IconSparkles size={18} />
      <span className={css.wordy}>{t("suggest.ask")}</span>
    </Button>
  );
}

/** What came of asking: why there is none, a suggestion that waits, or a word of care about the one in the box. */
export function SuggestionStrip({ suggestion: { request, add }, draft }: { suggestion: Suggestion; draft: string }) {
  const t = useT();
  const { data, error, reset } = request;
  const dismiss = <CloseButton size="sm" aria-label={t("dismiss")} onClick={reset} />;
  if (error) {
    return (
      <div className={css.strip} role="alert">
        <IconAlertCircle size={16} />
        <span>{t("suggest.failed", { reason: problemMessage(error) })}</span>
        {dismiss}
      </div>
    );
  }
  if (!data || (!data.waits && draft !== data.text)) return null;
  return (
    <div className={css.strip} role="status">
      <IconSparkles size={16} />
      <span className={css.unsent}>{data.waits ? data.text : t("suggest.check")}</span>
      {data.waits && (
        <Button size="compact-xs" variant="default" onClick={() => add(data.text)}>
          {t("suggest.add")}
        </Button>
      )}
      {dismiss}
    </div>
  );
}
