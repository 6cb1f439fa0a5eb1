// The reader's stored work, and the search.

type Verdict = "passed" | "failed";

interface State {
  time: number;
  code?: string;
  verdict?: Verdict;
  option?: number;
}

interface Item extends State {
  /** The states that a reset or an import put aside, the latest first. */
  kept?: State[];
}

interface Store {
  get(key: string): Item | undefined;
  update(key: string, changes: Partial<Item>): void;
  /** Puts the item's code and verdict aside, and leaves it with those of `state`, or with neither. */
  reset(key: string, state?: State): void;
  watch(listener: (key: string) => void): void;
  save(): void;
  exportedAt(): number;
  /** Tells this course from the host's others. */
  name: string;
  /** This course's items, or those whose entries in the storage start with `prefix`. */
  items(prefix?: string): Map<string, Item>;
  /** The key under which an item belongs now, if its page has been renamed. */
  current(key: string): string;
  put(key: string, item: Item): void;
  /** An item that shows one state, and keeps whatever the others add to it. */
  compose(shown: State, others: State[]): Item;
  isItem(value: unknown): boolean;
}

interface Importer {
  /** Resolves to a sentence for the reader. */
  fromFile(file: File): Promise<string>;
  /** A line for each other store in this browser that has something to add. */
  offers(report: (sentence: string) => void): HTMLElement[];
}

interface Course {
  /** Of a lecturer's own course; otherwise empty. */
  id: string;
  /** The root that the editions share. */
  site: string;
}

interface NotebookCell {
  id: string;
  source: string;
  cell_type?: string;
  metadata?: { tags?: string[] };
}

interface Lecturekit {
  /** The cell that keeps a downloaded notebook's answers apart from its lesson. */
  apart: NotebookCell;
  ownNotebook(): object;
  searched: { page: string; href: string; passages: Omit<Passage, "page">[] }[];
  importer: Importer;
  /** For a key of the store, the page's own code in each language. */
  originals: Record<string, string[]>;
}

interface Passage {
  kind: "term" | "section" | "text" | "code";
  title: string;
  page: string;
  href: string;
  text: string;
  names: string[];
}
