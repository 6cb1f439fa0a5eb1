// The build bundles this with CodeMirror into one classic script, which also loads from disk.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

window.lecturekit.createEditor = ({ parent, code, label, describedBy, onChange, onRun }) => {
  const run = () => (onRun(), true);
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      // Tab indents. Escape and then Tab leaves the editor: CodeMirror does that by itself.
      keymap.of([{ key: "Shift-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      history(),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label, "aria-describedby": describedBy }),
      EditorView.updateListener.of((update) => {
        const typed = update.transactions.some((t) => t.docChanged && !t.isUserEvent("restore"));
        if (typed) onChange(update.state.doc.toString());
      }),
    ],
  });
  return {
    get code() {
      return view.state.doc.toString();
    },
    set code(text) {
      if (text === this.code) return;
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      view.dispatch({ changes, userEvent: "restore" });
    },
    focus(number = 1) {
      const line = view.state.doc.line(Math.min(number, view.state.doc.lines));
      view.dispatch({ selection: { anchor: line.to }, scrollIntoView: true });
      view.focus();
    },
  };
};
