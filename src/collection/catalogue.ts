// What an open index keeps in memory: each shape's id, label and signature.
import type { LabelFilter } from '../native/collection-jobs.js';
import { type Crew, callNative, release } from '../native/crew.js';
import type { Handle } from '../native/handle.js';
import type { StoredRecord } from './record.js';
import type { PageHeader } from './rows.js';

export interface Page {
  id: number;
  ids: Int32Array;
  /** 0 stands for no label. */
  labels: Int32Array;
  handle: Handle;
}

export const ANY_LABEL: LabelFilter = { leastLabel: 0, exceptLabel: -1 };

export const admits = ({ leastLabel, exceptLabel }: LabelFilter, label: number): boolean =>
  label >= leastLabel && label !== exceptLabel;

export class Catalogue {
  size = 0;
  revision = 0;
  readonly pages: Page[] = [];
  readonly #labelNumbers = new Map<string, number>();

  numberOf(label: string | null | undefined): number {
    if (label === null || label === undefined) return 0;
    if (!this.#labelNumbers.has(label)) this.#labelNumbers.set(label, this.#labelNumbers.size + 1);
    return this.#labelNumbers.get(label) as number;
  }

  hold({ id, header, payload }: StoredRecord<PageHeader>): Page {
    const ids = new Int32Array(header.ids);
    const labels = new Int32Array(header.labels.map((label) => this.numberOf(label)));
    return {
      id,
      ids,
      labels,
      ...callNative('holdSignatures', { signatures: payload, ids, labels }),
    };
  }

  /** Takes all the pages of a change at once, so that no search sees half of it. */
  update(pages: Page[], revision: number): void {
    for (const page of pages) {
      const old = this.pages[page.id];
      if (old) release(old.handle);
      this.size += page.ids.length - (old?.ids.length ?? 0);
      this.pages[page.id] = page;
    }
    this.revision = revision;
  }

  ids(filter = ANY_LABEL): number[] {
    const admitted: number[] = [];
    for (const { ids, labels } of this.pages) {
      for (let at = 0; at < ids.length; at++)
        if (admits(filter, labels[at])) admitted.push(ids[at]);
    }
    return admitted;
  }

  /** How many shapes have each label. */
  labelCounts(): Map<string, number> {
    const counts = new Int32Array(this.#labelNumbers.size + 1);
    for (const { labels } of this.pages) for (const label of labels) counts[label]++;
    return new Map(
      Array.from(this.#labelNumbers, ([label, at]) => [label, counts[at]] as const).filter(
        ([, count]) => count,
      ),
    );
  }

  shortlist(
    crew: Crew,
    signature: Uint8Array,
    length: number,
    filter: LabelFilter,
  ): Promise<{ ids: Int32Array; gaps: Int32Array }> {
    return crew.call('shortlistSignatures', { pages: this.pages, signature, length, ...filter });
  }

  close(): void {
    for (const page of this.pages.splice(0)) if (page) release(page.handle);
  }
}
