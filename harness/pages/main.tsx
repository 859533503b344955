import { type ComponentChildren, options, render, type VNode } from 'preact';
import { printable } from '../core/printable.ts';
import type { DataScripts, PageData } from '../report/html/page-data.ts';
import { ClassPage } from './class/class-page.tsx';
import { PageFrame } from './frame/frame.tsx';
import { StoreContext, useStore } from './hooks/context.ts';
import { guardProse } from './hooks/keys.ts';
import { QueuePage } from './queue/queue-page.tsx';
import { DiskTransport } from './store/from-disk.ts';
import { ServedTransport } from './store/served.ts';
import { Store } from './store/store.ts';
import { dataOfPage } from './store/transport.ts';
import { StudentPage } from './student/student-page.tsx';

// Preact keeps markup from acting. This does the same for control codes and the marks that reorder text, in every element.
const drawn = (child: ComponentChildren): ComponentChildren =>
  typeof child === 'string' ? printable(child) : Array.isArray(child) ? child.map(drawn) : child;
const { vnode: earlierHook } = options;
options.vnode = (vnode: VNode): void => {
  if (vnode.props.children) vnode.props.children = drawn(vnode.props.children);
  earlierHook?.(vnode);
};

function Page(): VNode | null {
  const page: PageData = useStore().link.page.value;
  if (page.kind === 'similar') return null;
  return (
    <main>
      {page.kind === 'index' && <ClassPage data={page} />}
      {page.kind === 'queue' && <QueuePage data={page} />}
      {page.kind === 'student' && <StudentPage latest={page} />}
    </main>
  );
}

const app = document.getElementById('app') as HTMLElement;
const about = (window as DataScripts).gradewrightClass;
if (about) {
  const root = document.body.dataset.root ?? './';
  const transport = about.desk ? new ServedTransport(root, about.marks, about.desk) : new DiskTransport(root, about);
  guardProse();
  render(
    <StoreContext.Provider value={new Store(about, dataOfPage(document), transport)}>
      <PageFrame />
      <Page />
    </StoreContext.Provider>,
    app,
  );
} else {
  const causes = 'The report folder may be missing from beside this page, or marks.json may have a mistake in it.';
  render(<p class="callout failed">The marks could not be loaded. {causes}</p>, app);
}
