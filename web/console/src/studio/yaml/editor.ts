import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { foldGutter, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Schema } from "../../api";

const colors = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.separator, tags.bracket], color: "var(--muted)" },
]);

const theme = EditorView.theme({
  "&": { height: "100%", background: "var(--surface)", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mantine-font-family-monospace)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { background: "var(--canvas)", color: "var(--muted)", borderColor: "var(--line)" },
  ".cm-activeLine": { background: "var(--hover)" },
  ".cm-tooltip, .cm-panels": { background: "var(--sunken)", color: "var(--text)", borderColor: "var(--line)" },
});

export function createEditor(
  parent: HTMLElement,
  doc: string,
  label: string,
  onChange: (text: string) => void,
): EditorView {
  return new EditorView({
    parent,
    doc,
    extensions: [
      EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>("meta[property=csp-nonce]")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      [lineNumbers(), foldGutter(), lintGutter(), highlightActiveLine(), history()],
      [yaml(), syntaxHighlighting(colors), theme],
    ],
  });
}

export function showFindings(editor: EditorView, findings: Schema<"FlowFinding">[]): void {
  const { doc } = editor.state;
  const diagnostics = findings.map(({ line = 1, level, message }) => {
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    return { from: from + text.length - text.trimStart().length, to, severity: level, message };
  });
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
}
