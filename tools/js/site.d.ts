// What the site's scripts offer one another, on window.lecturekit.

interface CoursePage {
  name: string;
  href: string;
  title: string;
  /** Keys of the store, such as "exercise:sigmoid". */
  tasks: string[];
}

/** Written by lecturekit/publish/_assets.py. Paths start at the edition's root. */
interface Course {
  language: string;
  words: Record<string, string>;
  pages: CoursePage[];
  runtime: string | null;
  package: string;
  wheel: string;
  notebooks: string;
  repository: string;
  branch: string;
  folder: string;
  moved: Record<string, Record<string, string>>;
}

interface Ui {
  element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties?: Partial<HTMLElementTagNameMap[Tag]>,
    ...children: (Node | string)[]
  ): HTMLElementTagNameMap[Tag];
  say(key: string, values?: Record<string, string | number>): string;
  button(action: string, onclick: () => unknown): HTMLButtonElement;
  notice(...children: (Node | string)[]): HTMLElement;
  load(path: string): Promise<unknown>;
  save(name: string, json: unknown): void;
  all(selector: string, within?: ParentNode): HTMLElement[];
  root: URL;
  page: CoursePage | undefined;
}

interface Python {
  /** Why it cannot run here, as a sentence for the reader. */
  obstacle: string | null;
  ready: boolean;
  /** Up, and with no call to answer. */
  idle(): boolean;
  /** `reason` is a key of the course's words. */
  stop(reason?: string): void;
  call(target: string, argument: unknown, onPrint?: (text: string) => void): Promise<any>;
}

/** From lecturekit._inpage.run.run_cell. */
interface Reply {
  verdict?: Verdict;
  message?: string;
  error?: string;
  advice?: string;
  line?: number | null;
  cell?: number | null;
  restart?: boolean;
}

interface Editor {
  code: string;
  focus(line?: number): void;
}

interface EditorOptions {
  parent: HTMLElement;
  code: string;
  label: string;
  describedBy: string;
  onChange(code: string): void;
  onRun(): void;
}

interface Lecturekit {
  course: Course;
  passages: Passage[];
  notebook: { cells: { id: string; source: string }[] };
  ui: Ui;
  store: Store;
  python?: Python;
  createEditor(options: EditorOptions): Editor;
  ownCode(): Map<string, string>;
  downloadNotebook(): Promise<void>;
  mountExplorers(root: ParentNode): unknown;
}

interface Window {
  lecturekit: Lecturekit;
}

declare const MathJax: { typesetPromise(): Promise<void>; startup: { promise: Promise<void> } };
declare const Reveal: { initialize(options: object): Promise<unknown> };
declare const RevealNotes: unknown;
declare const stopwords: string[];
declare class Stemmer {
  stemWord(word: string): string;
}
