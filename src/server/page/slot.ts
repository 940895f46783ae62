// One input: a dropped or chosen file, a drawing, or a sample.
import { call, type Point, type ShapeData } from './api.js';
import { cloudPaint } from './clouds.js';
import { find } from './dom.js';
import { drawLines, type Paint, painter, shapePaint } from './drawing.js';

export type Shown = ShapeData | Point[];

export interface SlotOptions {
  title: string;
  colour: string;
  samples: Record<string, Shown>;
  first: string;
  /** Whether a file is read as points, of which a few thousand are shown. */
  points?: boolean;
}

export class Slot {
  readonly element = find(find(document, 'template').content, 'figure').cloneNode(
    true,
  ) as HTMLElement;
  onChange = (): void => {};
  /** Gets the second of two files that are dropped together. */
  next?: Slot;
  /** What is sent to the server. */
  source!: File | Shown;
  shown!: Promise<Shown>;
  readonly #options: SlotOptions;
  readonly #canvas = find(this.element, 'canvas');
  readonly #samples = find(this.element, 'select');
  #paint?: Paint;
  readonly #repaint = painter(this.#canvas, (...area) => this.#paint?.(...area));
  #strokes: Point[][] = [];

  constructor(options: SlotOptions) {
    this.#options = options;
    const { title, colour, samples, first } = options;
    const heading = find(this.element, 'b');
    heading.textContent = title;
    heading.style.color = colour;
    this.#samples.append(...Object.keys(samples).map((name) => new Option(name)));
    this.#samples.onchange = () => this.#set(this.#samples.value, samples[this.#samples.value]);
    this.#acceptFiles();
    this.#acceptDrawing();
    this.#set(first, samples[first]);
  }

  #set(name: string, source: File | Shown, drawn = false): void {
    find(this.element, 'span').textContent = `${name} · drop a file, or draw here`;
    this.#samples.value = '';
    this.source = source;
    const sample = this.#options.points ? { sample: 4000 } : {};
    this.shown =
      source instanceof File ? call('read', { file: source, ...sample }) : Promise.resolve(source);
    if (!drawn) {
      this.#strokes = [];
      this.#show(source);
    }
    this.onChange();
  }

  async #show(source: File | Shown): Promise<void> {
    const shown = await this.shown.catch(() => undefined); // the view reports it
    if (source !== this.source) return;
    const { colour } = this.#options;
    this.#paint =
      shown && (Array.isArray(shown) ? cloudPaint([[shown, colour]]) : shapePaint(shown, colour));
    this.#repaint();
  }

  #acceptFiles(): void {
    const chooser = find(this.element, 'input', '[type=file]');
    const take = ([file, second]: File[]): void => {
      if (file) this.#set(file.name, file);
      if (second && this.next) this.next.#set(second.name, second);
    };
    find(this.element, 'button').onclick = () => chooser.click();
    chooser.onchange = () => {
      take([...(chooser.files ?? [])]);
      chooser.value = '';
    };
    this.element.ondragover = () => this.element.classList.add('hovered');
    this.element.ondragleave = () => this.element.classList.remove('hovered');
    this.element.ondrop = ({ dataTransfer }) => {
      this.element.classList.remove('hovered');
      take([...(dataTransfer?.files ?? [])]);
    };
  }

  /** An outline replaces the last one. Pen strokes add up, until the box is ticked again. */
  #acceptDrawing(): void {
    const [canvas, asStrokes] = [this.#canvas, find(this.element, 'input', '[type=checkbox]')];
    let line: Point[] = [];
    const drawing = (closed: boolean): ShapeData => ({
      rings: [...this.#strokes, line],
      closed,
      frame: 'image',
    });
    const show = (shape: ShapeData): void => {
      this.#paint = (pen) => drawLines(pen, shape, (point) => point, this.#options.colour);
      this.#repaint();
    };
    canvas.className = 'drawable';
    asStrokes.onchange = () => this.#strokes.splice(0);
    canvas.onpointerdown = ({ pointerId, offsetX, offsetY }) => {
      canvas.setPointerCapture(pointerId);
      line = [[offsetX, offsetY]];
    };
    canvas.onpointermove = ({ pointerId, offsetX, offsetY }) => {
      if (canvas.hasPointerCapture(pointerId) && line.push([offsetX, offsetY]) > 2)
        show(drawing(false));
    };
    canvas.onpointerup = () => {
      const shape = drawing(!asStrokes.checked);
      if (line.length <= 2) return;
      if (!shape.closed) this.#strokes.push(line);
      line = [];
      show(shape);
      this.#set('your drawing', shape, true);
    };
  }
}
