"use strict";
(() => {
  // harness/core/result.ts
  function roundPoints(points) {
    return Math.round(points * 100) / 100;
  }

  // harness/marks/mark.ts
  function markKey({ student, check }) {
    return JSON.stringify([student, check]);
  }
  function isNewer(mark, other) {
    return other === void 0 || Date.parse(mark.at) > Date.parse(other.at);
  }
  function isStale(mark, fingerprint) {
    return mark.score !== null && mark.fingerprint !== void 0 && mark.fingerprint !== fingerprint;
  }
  function isInRange(score, { min, max }) {
    return score >= min && score <= max;
  }

  // harness/marks/merge.ts
  function mergeMarks(base, additions) {
    const sources = [base, ...additions];
    const winners = /* @__PURE__ */ new Map();
    for (const mark of sources.flatMap((source) => source.marks.toReversed())) {
      if (isNewer(mark, winners.get(markKey(mark)))) winners.set(markKey(mark), mark);
    }
    const everyMark = sources.flatMap((source) => [...source.marks, ...source.replaced ?? []]);
    const losers = new Map(everyMark.map((mark) => [lineOf(mark), mark]));
    for (const winner of winners.values()) losers.delete(lineOf(winner));
    return {
      format: 1,
      assignment: base.assignment,
      marks: sorted(winners.values()),
      ...losers.size > 0 && { replaced: sorted(losers.values()) }
    };
  }
  function formatMarks({ format, assignment, marks, replaced }) {
    const list = (entries) => entries.length === 0 ? "[]" : `[
${entries.map((mark) => `    ${lineOf(mark)}`).join(",\n")}
  ]`;
    const fields = [`"format": ${format}`, `"assignment": ${JSON.stringify(assignment)}`, `"marks": ${list(marks)}`];
    if (replaced) fields.push(`"replaced": ${list(replaced)}`);
    return `{
  ${fields.join(",\n  ")}
}
`;
  }
  function lineOf({ student, check, score, comment, fingerprint, at }) {
    return JSON.stringify({ student, check, score, comment, fingerprint, at }, null, 1).replace(/\n ?/g, " ");
  }
  function sorted(marks) {
    const keyed = [...marks].map((mark) => ({ mark, key: `${markKey(mark)}${mark.at}${lineOf(mark)}` }));
    return keyed.sort((a, b) => a.key < b.key ? -1 : 1).map(({ mark }) => mark);
  }

  // harness/report/html/browser/mark-store.ts
  var MarkStore = class extends EventTarget {
    /** False once the browser has refused to store something. */
    isDurable = true;
    #base;
    #graded;
    #students;
    #prefix;
    #local = /* @__PURE__ */ new Map();
    constructor({ marks, students }, folder) {
      super();
      this.#base = marks;
      this.#graded = new Map(marks.marks.map((mark) => [markKey(mark), mark]));
      this.#students = new Set(students);
      this.#prefix = `gradewright:${JSON.stringify([folder, marks.assignment])}:`;
      this.#withStorage((storage) => {
        storage.setItem("gradewright:probe", "");
        storage.removeItem("gradewright:probe");
      });
      this.#load();
      addEventListener("storage", () => this.#load());
      addEventListener("pageshow", () => this.#load());
    }
    get(target) {
      return this.#local.get(markKey(target))?.mark ?? this.#graded.get(markKey(target));
    }
    /** The score that the next run will apply, if any. */
    scoreOf(target) {
      const mark = this.get(target);
      if (!mark || mark.score === null || isStale(mark, target.fingerprint)) return void 0;
      return isInRange(mark.score, target) ? mark.score : void 0;
    }
    isLocal(target) {
      return this.#local.has(markKey(target));
    }
    set(target, score, comment) {
      const { student, check, fingerprint } = target;
      const previous = this.get(target);
      if (previous?.score === score && previous.comment === comment && previous.fingerprint === fingerprint) return;
      const at = new Date(Math.max(Date.now(), previous ? Date.parse(previous.at) + 1 : 0)).toISOString();
      this.#keep({ mark: { student, check, score, comment, fingerprint, at }, saved: false });
      this.#announce();
    }
    counts() {
      const unsaved = [...this.#local.values()].filter(({ saved }) => !saved).length;
      return { unsaved, saved: this.#local.size - unsaved };
    }
    /** Every mark, old and new, so that the file can stand in for the report's own. */
    snapshot() {
      return mergeMarks(this.#base, [{ marks: [...this.#local.values()].map(({ mark }) => mark) }]);
    }
    noteSaved({ marks }) {
      for (const mark of marks) {
        if (this.#local.get(markKey(mark))?.mark.at === mark.at) this.#keep({ mark, saved: true });
      }
      this.#announce();
    }
    #keep(entry) {
      this.#local.set(markKey(entry.mark), entry);
      this.#withStorage((storage) => storage.setItem(this.#prefix + markKey(entry.mark), JSON.stringify(entry)));
    }
    #load() {
      this.#withStorage((storage) => {
        for (const name of Object.keys(storage).filter((key) => key.startsWith(this.#prefix))) {
          const entry = parseEntry(storage.getItem(name));
          if (!entry || !this.#students.has(entry.mark.student)) continue;
          const key = markKey(entry.mark);
          const known = this.#local.get(key);
          if (!isNewer(entry.mark, this.#graded.get(key))) storage.removeItem(name);
          else if (!known || !isNewer(known.mark, entry.mark)) this.#local.set(key, entry);
        }
      });
      this.#announce();
    }
    #withStorage(use) {
      try {
        use(localStorage);
      } catch {
        this.isDurable = false;
      }
    }
    #announce() {
      this.dispatchEvent(new Event("change"));
    }
  };
  function parseEntry(text) {
    try {
      const entry = JSON.parse(text ?? "");
      return Number.isNaN(Date.parse(entry.mark.at)) ? void 0 : entry;
    } catch {
      return void 0;
    }
  }

  // harness/report/html/browser/elements.ts
  function find(selector, within = document) {
    const element = within.querySelector(selector);
    if (!element) throw new Error(`The page has no ${selector}.`);
    return element;
  }
  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  // harness/report/html/browser/mark-form.ts
  var MarkForm = class {
    element = find("#mark-form").content.firstElementChild?.cloneNode(true);
    score = find("[name=score]", this.element);
    comment = find("[name=comment]", this.element);
    #store;
    #onGiven;
    #target;
    #shown;
    #isWriting = false;
    constructor(store, target, onGiven = () => {
    }) {
      this.#store = store;
      this.#target = target;
      this.#onGiven = onGiven;
      this.element.addEventListener("input", () => this.#record());
      this.element.addEventListener("submit", (event) => {
        event.preventDefault();
        this.accept();
      });
      this.comment.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        this.accept();
      });
      find("[name=full]", this.element).addEventListener("click", () => this.give(this.#target.max));
      find("[name=zero]", this.element).addEventListener("click", () => this.give(0));
      find("[name=withdraw]", this.element).addEventListener("click", () => {
        store.set(this.#target, null, "");
        this.focus();
      });
      store.addEventListener("change", () => {
        if (!this.#isWriting && store.get(this.#target)?.at !== this.#shown?.at) this.show(this.#target);
      });
      this.show(target);
    }
    show(target) {
      this.#target = target;
      const mark = this.#store.get(target);
      this.score.value = String(mark?.score ?? target.suggested ?? "");
      this.comment.value = mark?.comment ?? "";
      const range = target.min < 0 ? `from ${target.min} to ${target.max}` : `out of ${target.max}`;
      setText(find(".range", this.element), range);
      this.#describe(false);
    }
    focus() {
      this.score.focus({ preventScroll: true });
      this.score.select();
    }
    give(score) {
      this.score.value = String(score);
      this.accept();
    }
    accept() {
      if (this.#typedScore() === null) {
        this.#describe(true);
        this.focus();
        return;
      }
      this.#record();
      this.#onGiven();
    }
    #typedScore() {
      const text = this.score.value.trim().replace(",", ".");
      const isValid = /^-?(\d+\.?\d*|\.\d+)$/.test(text) && isInRange(Number(text), this.#target);
      return isValid ? roundPoints(Number(text)) : null;
    }
    #record() {
      const score = this.#typedScore();
      this.#isWriting = true;
      this.#store.set(this.#target, score, this.comment.value);
      this.#isWriting = false;
      this.#describe(score === null && !["", "-"].includes(this.score.value.trim()));
    }
    #describe(isInvalid) {
      const { min, max, fingerprint, suggested } = this.#target;
      const mark = this.#store.get(this.#target);
      const given = this.#store.scoreOf(this.#target);
      this.#shown = mark;
      const stale = find(".stale", this.element);
      stale.hidden = !mark || !isStale(mark, fingerprint);
      setText(stale, stale.hidden ? "" : `The submission changed after it got ${mark?.score}. Enter confirms that mark.`);
      find("[name=withdraw]", this.element).disabled = (mark?.score ?? null) === null;
      this.score.setAttribute("aria-invalid", String(isInvalid));
      const state = find(".state", this.element);
      state.className = `state ${isInvalid ? "short" : given === void 0 ? "muted" : "given"}`;
      if (isInvalid) setText(state, `Type a score from ${min} to ${max}.`);
      else if (given !== void 0) setText(state, `Marked ${given} / ${max}.`);
      else setText(state, suggested === void 0 ? "Not marked." : `Not marked. The grader suggests ${suggested}.`);
    }
  };

  // harness/report/html/browser/overrides.ts
  function enableOverrides(store) {
    for (const button of document.querySelectorAll("button[data-target]")) {
      const target = JSON.parse(button.dataset.target ?? "");
      const openForm = () => {
        const form = new MarkForm(store, target);
        button.parentElement?.replaceWith(form.element);
        reveal(form.element);
        return form;
      };
      const mark = store.get(target);
      if (mark && (store.isLocal(target) || isStale(mark, target.fingerprint))) openForm();
      else button.addEventListener("click", () => openForm().focus());
    }
    addEventListener("hashchange", () => reveal(document.getElementById(location.hash.slice(1))));
  }
  function reveal(element) {
    for (let outer = element; outer; outer = outer.parentElement) {
      if (outer instanceof HTMLDetailsElement) outer.open = true;
    }
  }

  // harness/core/printable.ts
  var UNSAFE = /[^\P{Cc}\t\n]|[\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]|\p{Cs}/gu;
  function codePointLabel(character) {
    const code = character.codePointAt(0) ?? 0;
    if (code < 32) return String.fromCodePoint(9216 + code);
    return `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  }
  function printable(text) {
    return text.replace(/\r\n/g, "\n").replace(UNSAFE, codePointLabel);
  }
  function plural(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
  }

  // harness/report/html/browser/evidence.ts
  var wanted;
  function showEvidence(item) {
    const pane = find("#evidence");
    wanted = item;
    pane.replaceChildren();
    const script = document.createElement("script");
    const finish = (event) => {
      script.remove();
      if (wanted !== item) return;
      const evidence = event.type === "load" ? window.gradewrightEvidence : void 0;
      const view = evidence?.checks.find(({ check }) => check === item.check)?.view;
      if (view === void 0) pane.textContent = "The evidence is missing. Reload this page, or grade the class again.";
      else pane.innerHTML = `${view}<h2>Source</h2>${evidence?.source}`;
    };
    script.addEventListener("load", finish);
    script.addEventListener("error", finish);
    script.src = `./${item.evidenceUrl}`;
    document.head.append(script);
  }

  // harness/report/html/browser/queue-list.ts
  function fillQueueList(list, items, store) {
    let group = document.createElement("optgroup");
    const rows = items.map((item, index) => {
      if (item.check !== items[index - 1]?.check) {
        group = list.appendChild(Object.assign(document.createElement("optgroup"), { label: item.title }));
      }
      return { item, option: group.appendChild(new Option()) };
    });
    const describe = () => {
      let marked = 0;
      for (const { item, option } of rows) {
        const score = store.scoreOf(item);
        if (score !== void 0) marked++;
        setText(option, score === void 0 ? item.studentName : `\u2713 ${item.studentName}: ${score}`);
        option.classList.toggle("given", score !== void 0);
      }
      setText(find("#progress"), `${marked} of ${items.length} marked`);
      find("#done").hidden = marked < items.length;
    };
    store.addEventListener("change", describe);
    describe();
  }

  // harness/report/html/browser/queue.ts
  function startQueue(items, store) {
    const list = find("#items");
    const itemAt = (index) => items[index];
    const isOpen = (item) => store.scoreOf(item) === void 0;
    let current = -1;
    const show = (index) => {
      if (index === current || !items[index]) return;
      current = index;
      list.selectedIndex = index;
      showHeading(itemAt(index), index, items.length);
      form.show(itemAt(index));
      showEvidence(itemAt(index));
      scrollTo(0, 0);
    };
    const goTo = (index) => {
      show(index);
      form.focus();
    };
    const advance = () => {
      const later = items.findIndex((item, index) => index > current && isOpen(item));
      goTo(later >= 0 ? later : items.findIndex(isOpen));
    };
    const form = new MarkForm(store, itemAt(0), advance);
    find("#item-form").append(form.element);
    fillQueueList(list, items, store);
    list.addEventListener("change", () => show(list.selectedIndex));
    find("#next").addEventListener("click", () => goTo(current + 1));
    find("#previous").addEventListener("click", () => goTo(current - 1));
    bindKeys(form, {
      enter: () => form.accept(),
      f: () => form.give(itemAt(current).max),
      z: () => form.give(0),
      c: () => form.comment.focus(),
      n: () => goTo(current + 1),
      p: () => goTo(current - 1),
      s: () => find("#save").click()
    });
    warnWhenPdfHasKeyboard(form);
    goTo(Math.max(0, items.findIndex(isOpen)));
  }
  function showHeading(item, index, count) {
    setText(find("#item-position"), `Item ${index + 1} of ${count}`);
    setText(find("#item-title"), item.title);
    setText(find("#item-student"), item.studentName);
    setText(find("#item-id"), printable(item.student));
    find("#item-student").href = `./${item.pageUrl}`;
  }
  function bindKeys(form, actions) {
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
      if (key === "escape") return form.focus();
      if (event.target === form.comment) return;
      if (key === "enter" && event.target.closest("a, button, summary")) return;
      const action = actions[key];
      if (action || event.target === form.score && /^\p{L}$/u.test(key)) {
        event.preventDefault();
        if (!event.repeat || key === "n" || key === "p") action?.();
      } else if (/^[\d-]$/.test(key) && event.target !== form.score) {
        form.focus();
      }
    });
  }
  function warnWhenPdfHasKeyboard(form) {
    const warning = find("#focus-warning");
    addEventListener("blur", () => {
      warning.hidden = !(document.activeElement instanceof HTMLIFrameElement);
    });
    for (const type of ["click", "keydown"]) {
      addEventListener(type, () => {
        warning.hidden = true;
      });
    }
    warning.addEventListener("click", () => form.focus());
  }

  // harness/report/html/browser/save-bar.ts
  var FILE_NAME = "marks.json";
  function enableSaving(store, command) {
    const describe = () => {
      const { unsaved, saved } = store.counts();
      setText(find("#unsaved"), unsaved > 0 ? plural(unsaved, "unsaved mark") : "No unsaved marks");
      find("#unsaved").className = unsaved > 0 ? "badge review" : "muted";
      find("#save").classList.toggle("primary", unsaved > 0);
      find("#storage-warning").hidden = store.isDurable;
      find("#next-step").hidden = unsaved + saved === 0 && !document.getElementById("queue");
      const isReady = unsaved === 0 && saved > 0;
      const ready = `${plural(saved, "mark")} saved, but not in the grades yet. With the newest saved file, run`;
      setText(find("#next-step-text"), isReady ? ready : "Marks reach the grades when you save them and run");
      setText(find("#next-command"), `${command} --marks path/to/${FILE_NAME}`);
    };
    store.addEventListener("change", describe);
    describe();
    find("#save").addEventListener("click", () => save(store));
    addEventListener("beforeunload", (event) => {
      if (!store.isDurable && store.counts().unsaved > 0) event.preventDefault();
    });
  }
  async function save(store) {
    const failure = find("#save-error");
    failure.hidden = true;
    try {
      const write = await chooseWriter();
      if (!write) return;
      const marks = store.snapshot();
      await write(formatMarks(marks));
      store.noteSaved(marks);
    } catch (error) {
      setText(failure, `The marks were not saved: ${error instanceof Error ? error.message : error}`);
      failure.hidden = false;
    }
  }
  async function chooseWriter() {
    const browser = window;
    if (!browser.showSaveFilePicker) return download;
    try {
      const file = await browser.showSaveFilePicker({ id: "gradewright-marks", suggestedName: FILE_NAME });
      return async (text) => {
        const stream = await file.createWritable();
        await stream.write(text);
        await stream.close();
      };
    } catch (error) {
      return error instanceof DOMException && error.name === "AbortError" ? void 0 : download;
    }
  }
  function download(text) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = FILE_NAME;
    link.click();
  }

  // harness/report/html/browser/sort-table.ts
  function enableSorting(table) {
    const body = table.tBodies[0];
    const headings = [...table.querySelectorAll("thead th")];
    const rows = [...body?.rows ?? []];
    const collator = new Intl.Collator("en", { numeric: true });
    for (const heading of headings) {
      const isNumeric = heading.classList.contains("number");
      const textOf = (row) => row.cells[heading.cellIndex]?.textContent ?? "";
      const numberOf = (row) => Number.parseFloat(textOf(row)) || 0;
      const compare = (a, b) => isNumeric ? numberOf(a) - numberOf(b) : collator.compare(textOf(a), textOf(b));
      heading.addEventListener("click", () => {
        const descending = heading.getAttribute("aria-sort") === "ascending";
        for (const other of headings) other.removeAttribute("aria-sort");
        heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
        body?.append(...rows.toSorted((a, b) => descending ? compare(b, a) : compare(a, b)));
      });
    }
  }

  // harness/report/html/browser/main.ts
  var roster = document.querySelector("table.roster");
  if (roster) enableSorting(roster);
  var data = window.gradewrightClass;
  if (data) {
    const folder = new URL(document.body.dataset.root ?? "./", location.href).pathname;
    const store = new MarkStore(data, folder);
    enableSaving(store, data.command);
    enableOverrides(store);
    const queue = document.getElementById("queue");
    if (queue) startQueue(JSON.parse(queue.dataset.items ?? "[]"), store);
  }
})();
