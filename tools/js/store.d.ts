// The reader's stored work, and the search.

type Verdict = "passed" | "failed";

interface Item {
  time: number;
  code?: string;
  verdict?: Verdict;
  option?: number;
}

interface Store {
  get(key: string): Item | undefined;
  update(key: string, changes: Partial<Item>): void;
  watch(listener: (key: string) => void): void;
  save(): void;
  /** Resolves to a sentence for the reader. */
  restore(file: File): Promise<string>;
}

interface Passage {
  kind: "term" | "section" | "text" | "code";
  title: string;
  page: string;
  href: string;
  text: string;
  names: string[];
}
