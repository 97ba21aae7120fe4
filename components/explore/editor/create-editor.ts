import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, insertNewlineAndIndent } from '@codemirror/commands';
import { bracketMatching } from '@codemirror/language';
import { Compartment, Transaction } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { PromQLExtension } from '@prometheus-io/codemirror-promql';
import { getNonce } from 'get-nonce';
import { editorTheme } from './theme';

interface EditorOptions {
  text: string;
  project: string | undefined;
  hint: string;
  onChange: (text: string) => void;
  onRun: () => void;
}

function promqlIn(project: string | undefined): PromQLExtension {
  const fetchFn = (path: RequestInfo, init?: RequestInit) => {
    const url = new URL(typeof path === 'string' ? path : path.url, location.origin);
    if (project) url.searchParams.set('project', project);
    return fetch(url, init);
  };
  return new PromQLExtension().setComplete({ remote: { url: '/prometheus', httpMethod: 'GET', fetchFn } });
}

export function createEditor(parent: HTMLElement, { text, project, hint, onChange, onRun }: EditorOptions) {
  const attributes = new Compartment();
  const promql = promqlIn(project);
  const run = () => {
    onRun();
    return true;
  };
  const view = new EditorView({
    parent,
    doc: text,
    selection: { anchor: text.length },
    extensions: [
      EditorView.cspNonce.of(getNonce() ?? ''),
      EditorView.lineWrapping,
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote)))
          onChange(state.doc.toString());
      }),
      attributes.of([]),
      history(),
      bracketMatching(),
      closeBrackets(),
      // Nothing is chosen at first, so that Enter runs what was typed.
      autocompletion({ selectOnOpen: false, icons: false }),
      placeholder(hint),
      keymap.of([
        { key: 'Enter', run, shift: insertNewlineAndIndent },
        { key: 'Mod-Enter', run },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      promql.asExtension(),
      editorTheme,
    ],
  });
  return {
    focus: () => view.focus(),
    show(wanted: string) {
      if (wanted !== view.state.doc.toString())
        view.dispatch({
          changes: { from: 0, to: view.state.doc.length, insert: wanted },
          annotations: Transaction.remote.of(true),
        });
    },
    describe: (aria: Record<string, string>) =>
      view.dispatch({ effects: attributes.reconfigure(EditorView.contentAttributes.of(aria)) }),
    destroy() {
      promql.destroy();
      view.destroy();
    },
  };
}

export type Editor = ReturnType<typeof createEditor>;
