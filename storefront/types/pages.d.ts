/** What a page is opened with. The signal ends when the person leaves it. */
type Visit = { id: string; query: URLSearchParams; signal: AbortSignal };
/** Both are called again at each redraw. */
type Page = { title: () => string; view: () => unknown };
type Route = {
  /** In it, `*` stands for the visit's id. */
  path: string;
  load: () => Promise<{ open: (visit: Visit) => Page }>;
  /** Only for someone who is signed in. */
  signedIn?: boolean;
  /** Open to a guest too, but shows an account's own things to its owner. */
  personal?: boolean;
};

type Resource<T> = { value?: T; error?: unknown; reload: () => Promise<void>; set: (value: T) => void };
type Action = {
  busy: boolean;
  /** The latest failure since the last tap. */
  error?: unknown;
  /** Resolves when the work is over, whether or not it failed. */
  run: (work: () => Promise<unknown>, intent?: string) => Promise<void>;
  /** Resolves when the work that has been asked for so far is over. */
  idle: () => Promise<void>;
  busyWith: (intent: string) => boolean;
  /** Why the work with this intent has failed, until it is asked for again. */
  errorOf: (intent: string) => unknown;
};
type Session = { id: string; name: string; token: string; expiresAt?: number; refreshToken?: string; idToken?: string };
type TextKey = keyof typeof import("../public/texts/en.js").default;
type ConsoleKey = TextKey | keyof typeof import("../public/admin/texts/en.js").default;
/** A file of texts has exactly the keys of the English file. */
type Translation<English extends { default: object }> = Record<keyof English["default"], string>;
type TextFiles = Record<"en" | "zh", () => Promise<{ default: Record<string, string> }>>;
