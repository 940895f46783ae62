// A tab of the page: inputs, options, and a result that follows them.
import { find, make } from './dom.js';
import { Slot, type SlotOptions } from './slot.js';

export interface Result {
  headline: string;
  detail: string;
  pictures: HTMLElement[];
}

export interface ViewPlan {
  slots: SlotOptions[];
  work(
    slots: Slot[],
    options: Record<string, string | boolean>,
    signal: AbortSignal,
  ): Promise<Result>;
}

export function startView(section: HTMLElement, plan: ViewPlan): void {
  const slots = plan.slots.map((options) => new Slot(options));
  const [verdict, results, options] = ['.verdict', '.results', '.options'].map((name) =>
    find(section, 'div', name),
  );
  let latest = new AbortController();

  const update = async (): Promise<void> => {
    latest.abort();
    latest = new AbortController();
    const { signal } = latest;
    const controls = [...options.querySelectorAll<HTMLInputElement>('[name]')];
    const values = controls.map(({ name, type, checked, value }) => [
      name,
      type === 'checkbox' ? checked : value,
    ]);
    section.ariaBusy = 'true';
    const result = await plan
      .work(slots, Object.fromEntries(values), signal)
      .catch((error: Error) => error);
    if (signal.aborted) return;
    const failed = result instanceof Error;
    verdict.classList.toggle('failed', failed);
    verdict.replaceChildren(
      make('strong', failed ? 'That did not work' : result.headline),
      failed ? result.message : result.detail,
    );
    results.replaceChildren(...(failed ? [] : result.pictures));
    section.ariaBusy = 'false';
  };

  for (const [at, slot] of slots.entries())
    Object.assign(slot, { onChange: update, next: slots.length > 1 ? slots[1 - at] : undefined });
  find(section, 'div', '.inputs').append(...slots.map(({ element }) => element));
  options.onchange = update;
  update();
}
