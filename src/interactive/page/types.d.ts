// The messages of ../web/messages.cpp, and their transport. Numbers that can exceed 2^53 are
// decimal strings. Positions are in canvas pixels.

export interface Pixel {
  x: number;
  y: number;
}
/** The bounding box of some cells. */
export interface Bounds {
  x: bigint;
  y: bigint;
  width: number;
  height: number;
}
export type Fields = Record<string, string | number | boolean>;

export interface Transport {
  /** Calls `receive` with each message, and `lost` once when there will be no more. */
  open(receive: (bytes: Uint8Array<ArrayBuffer>) => void, lost: () => void): void;
  send(bytes: Uint8Array<ArrayBuffer>): void;
  /** The transport's payload limit, if it is lower than the library's. */
  mostBytes?: number;
  /** What to tell the user when the transport is lost, if retrying cannot help. */
  adviceWhenLost?: string;
  /** Stores the view and the camera across page reloads. */
  memory?: Pick<Storage, "getItem" | "setItem">;
}

/** Shows errors and other notices to the user. */
export interface Notices {
  showNotice(text: string, options?: { stays?: boolean }): void;
  hideNotice(text: string): void;
  showError(error: unknown): void;
  hideErrors(): void;
  hideAll(): void;
}

export interface Pattern {
  name: string;
  about: string;
  cells: [number, number][];
}

/** An item of the `gallery` command's payload. What is unknown or does not apply is empty. */
export interface Listed {
  name: string;
  fullName: string;
  about: string;
  /** `own` for a file of the user's, whose cells the `preview` command gives. */
  kind: string;
  period: string;
  speed: string;
  cells?: Pattern["cells"];
}

export interface Welcome {
  type: "welcome";
  /** The color of each ink, by theme. */
  palettes: Record<string, string[]>;
  lineInk: number;
  starters: Pattern[];
  /** Whether the host can find predecessors and completions. */
  hasSolver: boolean;
  mostBytes: number;
}

/** See ../undo.hpp. */
export interface Origin {
  opening: number;
  parent: number;
  isEdited: boolean;
  isDemo: boolean;
}

export interface Frame {
  type: "frame";
  /** The last request of this page that the frame reflects. */
  lastRequest: number;
  world: {
    generation: string;
    population: string;
    /** The size of its bounds. */
    width: string;
    height: string;
    rule: string;
    grid: string;
    backgroundIsLive: boolean;
    name: string;
    author: string;
    comments: string;
  };
  playback: {
    isRunning: boolean;
    target: string | null;
    start: string;
    /** Changes with every edit, and not with the generation. */
    run: number;
    level: number;
    speed: string;
    /** The generations of one step, such as `16` or `2^20`. */
    step: string;
    failure: string;
  };
  /** Each line is x, y, x, y … from 0 to 1000, for consecutive generations. */
  graph: { lines: number[][]; first: string; low: string; high: string };
  canUndo: boolean;
  canRedo: boolean;
  selection: {
    left: number;
    top: number;
    right: number;
    bottom: number;
    width: string;
    height: string;
  } | null;
  /** Blocks of `size` pixels and 2^`zoom` cells. The first is cell (x, y), at (left, top). */
  viewport: {
    x: string;
    y: string;
    zoom: number;
    size: number;
    columns: number;
    rows: number;
    left: number;
    top: number;
  };
  /** The viewport once the open panel is closed. */
  wholeViewport: Frame["viewport"];
  origin: Origin;
  legend: { ink: number; label: string }[];
  /** The states from 1 up, if the rule has more than two. Null if the rule is unchanged. */
  states: { ink: number; label: string }[] | null;
  /** The palettes with the rule's colors. Null if the rule is unchanged. */
  palettes: Welcome["palettes"] | null;
  blankInk: number;
  /** Whether the live cells are out of view or too small to see. Null if no pixel changed. */
  isOutOfSight: boolean | null;
  /** The arguments with which `hello` restores this view. */
  look: { view: string; follow: boolean; centreX: string; centreY: string; level: number };
}

export interface Identity {
  /** For a growing pattern, the kind of growth. */
  kind: string;
  name: string;
  facts: [string, string][];
  objects: [string, string][];
  /** The period of each cell of an oscillator, as SVG. */
  periodMaps: { light: string; dark: string } | null;
}

/** The start of a run, for the site's storage. */
export interface Kept {
  world: Frame["world"];
  picture: Pattern["cells"];
}

export interface Reply {
  type: "reply";
  request: number;
  error: string;
  notes: string[];
  hasSelection: boolean;
  /** The generation that was analysed or downloaded. */
  generation: string;
  /** The run that a link opened, or that a snapshot was taken of. */
  run: number;
  origin: Origin;
  kept: Kept | null;
  identity: Identity | null;
}

/** A task sends these before its reply. The payload is JSON. */
export interface Progress {
  type: "progress";
  request: number;
}

/** A result of a search. `x` and `y` are the corner of its bounds. */
export interface Found {
  name: string;
  apgcode: string;
  population: string;
  x: string;
  y: string;
  rle: string;
  cells: Pattern["cells"];
}

/** See `SearchStatus` in lifelab/search.hpp. */
export interface SearchReport {
  space: string;
  earlierSpaces: number;
  count: number;
  isFinished: boolean;
  tasksDone: number;
  tasksLeft: number;
  /** Null if it is unchanged. */
  partial: Pattern["cells"] | null;
  /** Those since the last report. Of many, only the first are sent. */
  finds: Found[];
}

export type Answer = Reply & { payload: Uint8Array<ArrayBuffer> };
