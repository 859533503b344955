"use strict";
(() => {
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

  // harness/core/result.ts
  function roundPoints(points) {
    return Math.round(points * 100) / 100;
  }
  function sumPoints(points) {
    return roundPoints(points.reduce((sum, value) => sum + value, 0));
  }

  // harness/marks/mark.ts
  function markKey({ student, check }) {
    return JSON.stringify([student, check]);
  }
  function entryKey(entry) {
    if ("student" in entry) return markKey(entry);
    return "question" in entry ? `question ${entry.question}` : `comment ${entry.id}`;
  }
  function entriesOf({ marks, answers = [], comments = [] }) {
    return [...marks, ...answers, ...comments];
  }
  function withComments({ score, comment, uses = [] }, comments = [], { min, max }) {
    const used = comments.filter(({ id }) => uses.includes(id));
    const left = roundPoints(score - sumPoints(used.map(({ deduction }) => deduction)));
    const texts2 = used.map(({ text, deduction }) => deduction === 0 ? text : `${text} (-${deduction})`);
    return {
      score: used.length > 0 ? Math.min(max, Math.max(min, left)) : left,
      comment: [...texts2, comment].filter(Boolean).join("\n")
    };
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
  var LISTS = [
    ["marks", "replaced"],
    ["answers", "replacedAnswers"],
    ["comments", "replacedComments"]
  ];
  var FIELDS = "id student check question score choice comment uses text deduction fingerprint at".split(" ");
  var texts = /* @__PURE__ */ new WeakMap();
  function textOf(entry) {
    const text = texts.get(entry) ?? {
      key: entryKey(entry),
      // Joined, since the result of a replace is kept in pieces, and is slow to copy.
      line: JSON.stringify(entry, FIELDS, 1).split(/\n */).join(" "),
      time: Date.parse(entry.at)
    };
    texts.set(entry, text);
    return text;
  }
  function mergeMarks(base, additions) {
    const sources = [base, ...additions];
    const lists = LISTS.flatMap(([current, replaced]) => {
      const [winners, losers] = merge(sources.map((source) => [source[current], source[replaced]]));
      return [[current, winners], [replaced, losers]];
    });
    const filled = Object.fromEntries(lists.filter(([, entries]) => entries.length > 0));
    return { format: 1, assignment: base.assignment, marks: [], ...filled };
  }
  function asMarks(entries) {
    return {
      marks: entries.filter((entry) => "student" in entry),
      answers: entries.filter((entry) => "question" in entry),
      comments: entries.filter((entry) => "deduction" in entry)
    };
  }
  function substanceOf(entry) {
    if ("question" in entry) return `"${entry.choice}"`;
    if ("deduction" in entry) return `"${entry.text}" (-${entry.deduction})`;
    const uses = entry.uses?.length ? ` less comments ${entry.uses.join(", ")}` : "";
    return `${entry.score ?? "a withdrawal"}${uses}${entry.comment && ` ("${entry.comment}")`}`;
  }
  function formatMarks(marks) {
    const lists = LISTS.flat().flatMap((name) => {
      const lines = marks[name]?.map((entry) => textOf(entry).line);
      if (!lines) return [];
      return [lines.length > 0 ? `"${name}": [
    ${lines.join(",\n    ")}
  ]` : `"${name}": []`];
    });
    const fields = [`"format": ${marks.format}`, `"assignment": ${JSON.stringify(marks.assignment)}`, ...lists];
    return `{
  ${fields.join(",\n  ")}
}
`;
  }
  function merge(sources) {
    const winners = /* @__PURE__ */ new Map();
    const losers = /* @__PURE__ */ new Map();
    for (const [current = [], replaced = []] of sources) {
      for (const entry of replaced) losers.set(textOf(entry).line, entry);
      for (const entry of current.toReversed()) {
        const { key, time } = textOf(entry);
        const rival = winners.get(key);
        const [winner, loser] = !rival || time > textOf(rival).time ? [entry, rival] : [rival, entry];
        winners.set(key, winner);
        if (loser) losers.set(textOf(loser).line, loser);
      }
    }
    const hasLost = (entry) => textOf(winners.get(textOf(entry).key) ?? { ...entry, at: "" }).line !== textOf(entry).line;
    return [[...winners.values()].sort(inOrder), [...losers.values()].filter(hasLost).sort(inOrder)];
  }
  function inOrder(one, other) {
    const [a, b] = [textOf(one), textOf(other)];
    if (a.key !== b.key) return a.key < b.key ? -1 : 1;
    return a.time - b.time || (a.line < b.line ? -1 : 1);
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
  function fromTemplate(selector) {
    return find(selector).content.firstElementChild?.cloneNode(true);
  }
  function onClick(selector, act, within = document.body) {
    within.addEventListener("click", (event) => {
      const element = event.target.closest(selector);
      if (!element) return;
      event.preventDefault();
      if (event.detail < 2) act(element);
    });
  }
  function numberIn({ value }) {
    const text = value.trim().replace(",", ".");
    return /^-?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : void 0;
  }

  // harness/report/html/browser/desk-link.ts
  var POLL_MILLISECONDS = 700;
  var UNREACHABLE = "The desk does not answer. If `grade review` has stopped, start it again and open its new address.";
  async function askDesk(name, body) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`${document.body.dataset.root}api/${name}`, request).catch(() => void 0);
    if (!response || response.status === 403) throw new Error(UNREACHABLE);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  var DeskLink = class extends EventTarget {
    #store;
    #news;
    #isBusy = false;
    #failure;
    constructor(store, news) {
      super();
      [this.#store, this.#news] = [store, news];
      document.body.classList.add("served");
      store.addEventListener("change", () => {
        if (store.unsaved().length > 0) void this.#exchange();
        this.#describe();
      });
      setInterval(() => this.#exchange(), POLL_MILLISECONDS);
      find("#save-error").addEventListener("click", () => show("#save-error", void 0));
      this.#describe();
    }
    /** One request at a time, so that each knows what the one before it did. */
    async #exchange() {
      if (this.#isBusy) return;
      this.#isBusy = true;
      const unsaved = this.#store.unsaved();
      const sent = unsaved.map(({ entry }) => entry);
      try {
        const news = await (sent.length > 0 ? this.#send(unsaved) : askDesk("news", { version: this.#news.version }));
        const { version, edition } = this.#news;
        [this.#news, this.#failure] = [news, void 0];
        if (sent.length > 0 || news.marks) this.#store.acknowledge(sent, news.marks);
        if (news.version !== version) this.dispatchEvent(new Event("marks"));
        if (news.edition !== edition) this.dispatchEvent(new Event("regraded"));
      } catch (error) {
        this.#failure = error.message;
      }
      this.#isBusy = false;
      this.#describe();
      if (!this.#failure && this.#store.unsaved().length > 0) await this.#exchange();
    }
    async #send(unsaved) {
      const { assignment } = this.#store.base;
      const { refused, ...news } = await askDesk("change", {
        version: this.#news.version,
        marks: { format: 1, assignment, ...asMarks(unsaved.map(({ entry }) => entry)) },
        seen: Object.fromEntries(unsaved.map(({ entry, seen }) => [entryKey(entry), seen]))
      });
      if (refused.length > 0) show("#save-error", `${refused.join(" ")} Click here to close this.`);
      return news;
    }
    #describe() {
      const { length } = this.#store.unsaved();
      const { regrading, problem } = this.#news;
      const work = regrading > 0 ? ` Grading ${plural(regrading, "submission")} again\u2026` : "";
      const waiting = this.#failure ? `${plural(length, "mark")} not saved` : "Saving\u2026";
      setText(find("#unsaved"), length > 0 ? waiting : `All marks saved.${work}`);
      find("#unsaved").className = length > 0 && this.#failure ? "badge failed" : "muted";
      find("#save").hidden = length === 0 || !this.#failure;
      show("#desk-problem", this.#failure ?? problem);
    }
  };
  function show(selector, text) {
    setText(find(selector), text ?? "");
    find(selector).hidden = text === void 0;
  }

  // harness/report/html/browser/live.ts
  var OPENED = ".mark-form, .terminal";
  function putUnder(anchor, opened) {
    anchor.querySelector("[data-targets], [data-play]")?.parentElement?.after(opened);
  }
  function refresher(onRefreshed) {
    const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.outerHTML]));
    let [isWanted, isBusy] = [false, false];
    const refresh = async () => {
      isWanted = true;
      if (isBusy || document.hidden) return;
      [isWanted, isBusy] = [false, true];
      const text = await fetch(location.pathname).then((response) => response.text()).catch(() => "");
      const page = new DOMParser().parseFromString(text, "text/html");
      for (const fresh of page.querySelectorAll("[data-live]")) {
        const old = document.getElementById(fresh.id);
        if (!old || shown.get(fresh.id) === fresh.outerHTML) continue;
        shown.set(fresh.id, fresh.outerHTML);
        replace(old, fresh);
      }
      onRefreshed(page);
      isBusy = false;
      if (isWanted) await refresh();
    };
    document.addEventListener("visibilitychange", () => isWanted && refresh());
    return refresh;
  }
  function replace(old, fresh) {
    const focused = old.contains(document.activeElement) ? document.activeElement : void 0;
    const folds = [...old.querySelectorAll("details[id]")].map(({ id, open }) => ({ id, open }));
    const opened = [...old.querySelectorAll(OPENED)].map((element) => ({
      element,
      id: element.parentElement?.closest("[id]")?.id
    }));
    old.replaceWith(fresh);
    for (const { id, open } of folds) document.getElementById(id)?.toggleAttribute("open", open);
    for (const { element, id = "" } of opened) {
      const anchor = document.getElementById(id);
      if (anchor) putUnder(anchor, element);
    }
    focused?.focus({ preventScroll: true });
  }

  // harness/report/html/browser/storage.ts
  function recall(storage, key) {
    try {
      return JSON.parse(storage().getItem(key) ?? "");
    } catch {
      return void 0;
    }
  }
  function remember(storage, key, value) {
    try {
      if (value === void 0) storage().removeItem(key);
      else storage().setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
  var lasting = () => localStorage;
  var ofThisTab = () => sessionStorage;

  // harness/report/html/browser/mark-store.ts
  var MAX_UNDONE = 50;
  var MarkStore = class extends EventTarget {
    /** False where closing the page would lose what is unsaved. */
    isDurable;
    isServed;
    /** Sets this class's keys in storage apart. */
    prefix;
    #base;
    #graded = /* @__PURE__ */ new Map();
    #comments;
    #students;
    #local = /* @__PURE__ */ new Map();
    #steps;
    constructor({ marks, students, desk }, folder) {
      super();
      this.isServed = desk !== void 0;
      this.prefix = `gradewright:${JSON.stringify([folder, marks.assignment])}:`;
      this.#base = marks;
      this.#students = new Set(students);
      this.#steps = recall(ofThisTab, `${this.prefix}undo`) ?? [];
      this.isDurable = !this.isServed && remember(lasting, "gradewright:probe", "");
      remember(lasting, "gradewright:probe", void 0);
      this.rebase(marks);
      if (this.isServed) return;
      this.#load();
      addEventListener("storage", () => this.#load());
      addEventListener("pageshow", () => this.#load());
    }
    get(target) {
      return this.#entry(markKey(target));
    }
    answerTo(question) {
      return this.#entry(entryKey({ question, choice: "", at: "" }));
    }
    get comments() {
      if (!this.#comments) {
        const all = [...this.#graded.values(), ...[...this.#local.values()].map(({ mark }) => mark)];
        const latest = new Map(asMarks(all).comments?.map((comment) => [comment.id, comment]));
        this.#comments = [...latest.values()].filter(({ text }) => text !== "").sort((a, b) => a.id < b.id ? -1 : 1);
      }
      return this.#comments;
    }
    /** The score that counts, if any. */
    scoreOf(target) {
      const mark = this.get(target);
      if (!mark || mark.score === null || isStale(mark, target.fingerprint) || !isInRange(mark.score, target))
        return void 0;
      return withComments({ ...mark, score: mark.score }, this.comments, target).score;
    }
    /** The score that was given to an earlier submission, if any. */
    staleScoreOf(target) {
      const mark = this.get(target);
      if (!mark || !isStale(mark, target.fingerprint)) return void 0;
      return withComments({ ...mark, score: mark.score ?? 0 }, this.comments, target).score;
    }
    isLocal(target) {
      return this.#local.has(markKey(target));
    }
    /** Whether the desk has yet to say that it has this mark. */
    isOnItsWay(target) {
      return this.isServed && this.isLocal(target);
    }
    /** One step, however many marks. */
    give(verdicts) {
      const marks = verdicts.map(
        ([{ student, check, fingerprint }, { score, comment, uses }]) => ({
          ...{ student, check, score, comment, fingerprint, at: "" },
          uses: uses?.length ? uses : void 0
        })
      );
      const isNew = (mark) => {
        const old = this.#entry(markKey(mark));
        return !old || old.fingerprint !== mark.fingerprint || substanceOf(old) !== substanceOf(mark);
      };
      this.#step(
        marks.filter(isNew).map((after) => ({ after, before: { ...after, score: null, comment: "", uses: void 0 } }))
      );
    }
    answer({ id, text }, choice) {
      const after = { question: id, choice, text, at: "" };
      this.#step([{ after, before: { ...after, choice: "" } }]);
    }
    keepComment(comment) {
      const after = { ...comment, at: "" };
      this.#step([{ after, before: { ...after, text: "", deduction: 0 } }]);
    }
    get canUndo() {
      return this.#steps.length > 0;
    }
    /** Takes back this tab's last step, but for what somebody else has changed since. */
    undo() {
      const isStillOurs = ({ after }) => substanceOf(this.#entry(entryKey(after)) ?? { ...after, score: null }) === substanceOf(after);
      const undone = (this.#steps.pop() ?? []).filter(isStillOurs).map(({ before }) => before);
      this.#write(undone);
      this.dispatchEvent(new CustomEvent("undo", { detail: undone[0] && entryKey(undone[0]) }));
    }
    /** The entries that are not saved, each with the time of the one that it replaces. */
    unsaved() {
      const entries = [...this.#local].filter(([, { saved }]) => !saved);
      return entries.map(([key, { mark }]) => ({ entry: mark, seen: this.#graded.get(key)?.at }));
    }
    get savedCount() {
      return [...this.#local.values()].filter(({ saved }) => saved).length;
    }
    /** Every mark, old and new, so that the file can stand in for the report's own. */
    snapshot() {
      return mergeMarks(this.#base, [asMarks([...this.#local.values()].map(({ mark }) => mark))]);
    }
    noteSaved(marks) {
      for (const mark of entriesOf(marks))
        if (this.#local.get(entryKey(mark))?.mark.at === mark.at) this.#keep({ mark, saved: true });
      this.#announce();
    }
    /** The desk has dealt with these. It sends all its marks unless they are now just as this page would expect. */
    acknowledge(sent, marks) {
      for (const entry of sent) {
        if (this.#local.get(entryKey(entry))?.mark === entry) this.#local.delete(entryKey(entry));
        this.#graded.set(entryKey(entry), entry);
      }
      if (marks) this.rebase(marks);
      else this.#announce();
    }
    rebase(marks) {
      this.#base = marks;
      this.#graded = new Map(entriesOf(marks).map((entry) => [entryKey(entry), entry]));
      this.#announce();
    }
    get base() {
      return this.#base;
    }
    /** Each `before` says what it is to have no such entry, and gives way to the entry that there is. */
    #step(step) {
      if (step.length === 0) return;
      this.#steps.push(step.map(({ before, after }) => ({ before: this.#entry(entryKey(after)) ?? before, after })));
      this.#steps.splice(0, this.#steps.length - MAX_UNDONE);
      this.#write(step.map(({ after }) => after));
    }
    #write(entries) {
      for (const entry of entries)
        this.#keep({ mark: { ...entry, at: timeAfter(this.#entry(entryKey(entry))) }, saved: false });
      remember(ofThisTab, `${this.prefix}undo`, this.#steps);
      this.#announce();
    }
    #entry(key) {
      return this.#local.get(key)?.mark ?? this.#graded.get(key);
    }
    #keep(entry) {
      this.#local.set(entryKey(entry.mark), entry);
      if (!this.isServed && !remember(lasting, this.prefix + entryKey(entry.mark), entry)) this.isDurable = false;
    }
    #load() {
      const names = this.isDurable ? Object.keys(localStorage) : [];
      for (const name of names.filter((key) => key.startsWith(this.prefix))) {
        const entry = recall(lasting, name);
        if (!entry?.mark || Number.isNaN(Date.parse(entry.mark.at))) continue;
        if ("student" in entry.mark && !this.#students.has(entry.mark.student)) continue;
        const key = entryKey(entry.mark);
        const known = this.#local.get(key);
        if (!isNewer(entry.mark, this.#graded.get(key))) remember(lasting, name, void 0);
        else if (!known || !isNewer(known.mark, entry.mark)) this.#local.set(key, entry);
      }
      this.#announce();
    }
    #announce() {
      this.#comments = void 0;
      this.dispatchEvent(new Event("change"));
    }
  };
  function timeAfter(previous) {
    return new Date(Math.max(Date.now(), previous ? Date.parse(previous.at) + 1 : 0)).toISOString();
  }

  // harness/report/html/browser/comment-list.ts
  var CommentList = class {
    #element;
    #list = document.createElement("ul");
    #store;
    #onToggled;
    #shown = "";
    constructor(element, store, onToggled) {
      [this.#element, this.#store, this.#onToggled] = [element, store, onToggled];
      element.append(this.#list, editButton("New reusable comment", ""));
      this.#list.addEventListener("change", ({ target }) => {
        const { value, checked } = target;
        onToggled(value, checked);
      });
      onClick("[name=edit]", (button) => this.#edit(store.comments.find(({ id }) => id === button.dataset.id)), element);
    }
    show(uses) {
      const { comments } = this.#store;
      if (this.#shown !== JSON.stringify(comments)) this.#list.replaceChildren(...comments.map(rowFor));
      this.#shown = JSON.stringify(comments);
      for (const box of this.#list.querySelectorAll("input")) box.checked = uses.includes(box.value);
    }
    #edit(comment) {
      this.#element.querySelector(".comment-editor")?.remove();
      const editor = this.#element.appendChild(fromTemplate("#comment-editor"));
      const [text, deduction] = ["text", "deduction"].map((name) => find(`[name=${name}]`, editor));
      [text.value, deduction.value] = [comment?.text ?? "", String(comment?.deduction ?? "")];
      const keep = () => {
        const points = deduction.value.trim() === "" ? 0 : numberIn(deduction);
        if (text.value.trim() === "" || points === void 0) {
          (points === void 0 ? deduction : text).setAttribute("aria-invalid", "true");
          return;
        }
        const id = comment?.id ?? `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`;
        editor.remove();
        this.#store.keepComment({ id, text: text.value.trim(), deduction: roundPoints(Math.abs(points)) });
        if (!comment) this.#onToggled(id, true);
      };
      onClick("[name=keep]", keep, editor);
      onClick("[name=cancel]", () => editor.remove(), editor);
      editor.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || event.isComposing) return;
        event.preventDefault();
        keep();
      });
      text.focus();
    }
  };
  function rowFor({ id, text, deduction }) {
    const [row, label] = [document.createElement("li"), document.createElement("label")];
    const box = Object.assign(document.createElement("input"), { type: "checkbox", value: id });
    label.append(box, printable(deduction > 0 ? `${text} (\u2212${deduction})` : text));
    row.append(label, editButton("Edit", id));
    return row;
  }
  function editButton(textContent, id) {
    const button = Object.assign(document.createElement("button"), { type: "button", name: "edit", textContent });
    button.dataset.id = id;
    return button;
  }

  // harness/report/html/browser/mark-form.ts
  var PERCENT = { min: 0, max: 100 };
  var MarkForm = class {
    element = fromTemplate("#mark-form");
    score = find("[name=score]", this.element);
    comment = find("[name=comment]", this.element);
    #store;
    #reusable;
    #onGiven;
    #targets = [];
    #shown;
    #uses = [];
    /** The score before deductions, unless the box has been typed in since. */
    #base;
    #isEdited = false;
    constructor(store, onGiven = () => {
    }) {
      [this.#store, this.#onGiven] = [store, onGiven];
      this.#reusable = new CommentList(find(".reusable", this.element), store, (id, isOn) => this.#toggle(id, isOn));
      this.score.addEventListener("input", () => {
        [this.#base, this.#isEdited] = [void 0, true];
        this.#describe(!this.#typed() && !["", "-"].includes(this.score.value.trim()));
      });
      this.comment.addEventListener("input", () => {
        this.#isEdited = true;
        this.#keepDraft({ comment: this.comment.value, over: this.#shown?.at });
        this.#describe(false);
      });
      this.comment.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
        event.preventDefault();
        this.accept();
      });
      onClick("[name=accept]", () => this.accept(), this.element);
      onClick("[name=full]", () => this.giveFull(), this.element);
      onClick("[name=zero]", () => this.give(0), this.element);
      onClick("[name=withdraw]", () => this.#withdraw(), this.element);
      store.addEventListener("change", () => {
        if (this.#targets.length === 0) return;
        if (!this.#isEdited) this.show(this.#targets);
        else this.#showScore();
      });
    }
    show(targets) {
      const wasFocused = document.activeElement === this.score;
      this.#targets = targets;
      const mark = this.#mark;
      const draft = recall(lasting, this.#draftKey);
      const hasDraft = draft !== void 0 && draft.over === mark?.at && draft.comment !== (mark?.comment ?? "");
      [this.#shown, this.#uses, this.#base, this.#isEdited] = [
        mark,
        mark?.uses ?? [],
        mark?.score ?? void 0,
        hasDraft
      ];
      this.score.value = String(targets[0]?.suggested ?? "");
      this.comment.value = hasDraft ? draft.comment : mark?.comment ?? "";
      if (this.#isOutdated) [this.#uses, this.#base, this.comment.value] = [[], targets[0]?.decided, ""];
      const { min, max } = this.#range;
      const range = min < 0 ? `from ${min} to ${max}` : `out of ${max}`;
      setText(find(".range", this.element), this.#range === PERCENT ? "% of each check's points" : range);
      find(".reusable", this.element).hidden = this.#range === PERCENT;
      this.#showScore();
      if (wasFocused) this.score.select();
    }
    get hasTypedScore() {
      return this.#isEdited && this.#base === void 0 && this.score.value !== String(this.#targets[0]?.suggested ?? "");
    }
    focus() {
      this.score.focus({ preventScroll: true });
      this.score.select();
    }
    giveFull() {
      this.give(this.#range.max);
    }
    /** Only the deductions that have just been ticked come off it. */
    give(score) {
      const isKept = (id) => score <= 0 || !this.#shown?.uses?.includes(id) || this.#deduction([id]) === 0;
      [this.#base, this.#uses] = [score, this.#uses.filter(isKept)];
      this.#showScore();
      this.accept();
    }
    /** `others` get the same mark. */
    accept(others = []) {
      const given = this.#typed();
      if (!given) {
        this.#describe(true);
        this.focus();
        return;
      }
      const shareOf = ({ max }) => roundPoints((given.score ?? 0) * max / PERCENT.max);
      this.#settle(
        [...this.#targets, ...others],
        (target) => this.#range === PERCENT ? { ...given, score: shareOf(target) } : given
      );
      this.#onGiven();
    }
    #withdraw() {
      this.#settle(this.#targets, () => ({ score: null, comment: "" }));
      this.focus();
    }
    #settle(targets, markFor) {
      const marks = targets.map((target) => [target, markFor(target)]);
      this.#keepDraft(void 0);
      this.#isEdited = false;
      this.#store.give(marks);
      this.show(this.#targets);
    }
    /** Of several targets, the mark that they share, if they do. */
    get #mark() {
      const [first, ...others] = this.#targets.map((target) => this.#store.get(target));
      return this.#range !== PERCENT && others.every((other) => other?.score === first?.score) ? first : void 0;
    }
    get #isOutdated() {
      const [first] = this.#targets;
      return first?.decided !== void 0 && this.#mark !== void 0 && isStale(this.#mark, first.fingerprint);
    }
    /** Checks of different sizes are marked by their share. */
    get #range() {
      const [first = PERCENT] = this.#targets;
      return this.#targets.every(({ check }) => check === this.#targets[0]?.check) ? first : PERCENT;
    }
    get #draftKey() {
      return `${this.#store.prefix}draft ${this.#targets.length} ${this.#targets[0] && markKey(this.#targets[0])}`;
    }
    #keepDraft(draft) {
      remember(lasting, this.#draftKey, draft);
    }
    #deduction(uses) {
      return sumPoints(this.#store.comments.filter(({ id }) => uses.includes(id)).map(({ deduction }) => deduction));
    }
    #typed() {
      const typed = numberIn(this.score);
      const score = this.#base ?? (typed === void 0 ? void 0 : roundPoints(typed + this.#deduction(this.#uses)));
      const isValid = score !== void 0 && isInRange(score, this.#range) && isInRange(typed ?? score, this.#range);
      return isValid ? { score, comment: this.comment.value, uses: this.#uses } : void 0;
    }
    /** Deductions start from full marks, unless a person has given another score. */
    #toggle(id, isOn) {
      this.#base ??= (this.hasTypedScore ? this.#typed()?.score : void 0) ?? this.#range.max;
      this.#uses = [...this.#uses.filter((other) => other !== id), ...isOn ? [id] : []];
      this.#isEdited = true;
      this.#showScore();
      this.focus();
    }
    #showScore() {
      if (this.#base !== void 0) {
        const mark = { score: this.#base, comment: "", uses: this.#uses };
        this.score.value = String(withComments(mark, this.#store.comments, this.#range).score);
      }
      this.#reusable.show(this.#uses);
      this.#describe(false);
    }
    #describe(isInvalid) {
      const [first] = this.#targets;
      const mark = this.#mark;
      const callout = find(".stale", this.element);
      const hasMoved = mark?.at !== this.#shown?.at;
      callout.hidden = !mark || !(hasMoved || isStale(mark, first.fingerprint));
      const remedy = this.#isOutdated ? `The grader now gives ${first.decided}.` : "Enter confirms that mark.";
      const stale = `The submission changed after it got ${this.#store.staleScoreOf(first)}. ${remedy}`;
      setText(
        callout,
        callout.hidden ? "" : hasMoved ? "This was marked elsewhere while you typed. Enter replaces that mark." : stale
      );
      find("[name=withdraw]", this.element).disabled = (mark?.score ?? null) === null;
      this.score.setAttribute("aria-invalid", String(isInvalid));
      const given = this.#targets.every((target) => this.#store.scoreOf(target) !== void 0);
      const state = find(".state", this.element);
      state.className = `state ${isInvalid ? "short" : given && !this.#isEdited ? "given" : "muted"}`;
      setText(state, this.#state(isInvalid, given));
    }
    #state(isInvalid, isGiven) {
      const { min, max } = this.#range;
      const [first] = this.#targets;
      const students = plural(new Set(this.#targets.map(({ student }) => student)).size, "student");
      const edit = this.#isEdited ? " Enter gives what you have typed." : "";
      if (isInvalid)
        return `Type a score from ${min} to ${roundPoints(Math.max(min, max - this.#deduction(this.#uses)))}.`;
      if (this.#targets.some((target) => this.#store.isOnItsWay(target))) return "Saving\u2026";
      if (this.#targets.length > 1) return isGiven ? `Marked ${students}.${edit}` : `This marks ${students}.`;
      if (isGiven) return `Marked ${this.#store.scoreOf(first)} / ${max}.${edit}`;
      return `Not marked.${edit || (first.suggested === void 0 ? "" : ` The grader suggests ${first.suggested}.`)}`;
    }
  };

  // harness/report/html/browser/overrides.ts
  function enableOverrides(store) {
    const targetsOf = (button) => JSON.parse(button.dataset.targets ?? "");
    const openForm = (button) => {
      const form = new MarkForm(store);
      form.show(targetsOf(button));
      button.parentElement?.after(form.element);
      reveal(form.element);
      return form;
    };
    onClick("[data-targets]", (button) => openForm(button).focus());
    for (const button of document.querySelectorAll("[data-targets]")) {
      const isLeftOut = (target) => {
        const mark = store.get(target);
        return mark !== void 0 && (store.isLocal(target) || isStale(mark, target.fingerprint));
      };
      if (targetsOf(button).every(isLeftOut)) openForm(button);
    }
    addEventListener("hashchange", () => reveal(document.getElementById(location.hash.slice(1))));
  }
  function reveal(element) {
    for (let outer = element; outer; outer = outer.parentElement) {
      if (outer instanceof HTMLDetailsElement) outer.open = true;
    }
  }

  // harness/report/html/browser/questions.ts
  function enableAnswers(store) {
    const questionOf = (card) => JSON.parse(card.dataset.question ?? "");
    const show2 = () => {
      for (const card of document.querySelectorAll("[data-question]")) {
        const { id, choices } = questionOf(card);
        const answer = store.answerTo(id);
        if (answer)
          for (const [at, button] of card.querySelectorAll("input").entries())
            button.checked = choices[at] === answer.choice;
      }
    };
    document.addEventListener("change", ({ target }) => {
      const card = target.closest("[data-question]");
      const choice = card && questionOf(card).choices[Number(target.value)];
      if (card && choice) store.answer(questionOf(card), choice);
    });
    store.addEventListener("change", show2);
    show2();
    return show2;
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

  // harness/report/html/browser/queue-keys.ts
  function bindKeys(form, actions) {
    addEventListener("keydown", (event) => {
      const key = event.key.toLowerCase();
      const isWriting = event.target.closest("textarea, .comment-editor, .terminal, .question") !== null;
      if (event.altKey || event.isComposing || event.defaultPrevented) return;
      if (event.ctrlKey || event.metaKey) {
        if (key !== "z" || event.shiftKey || isWriting) return;
        event.preventDefault();
        return event.repeat ? void 0 : actions.undo?.();
      }
      if (key === "escape") return form.focus();
      if (isWriting) return;
      if (key === "enter" && event.target.closest("a, button, summary")) return;
      const action = form.hasTypedScore && /^[fz]$/.test(key) ? void 0 : actions[key];
      if (!action && /^\p{L}$/u.test(key)) {
        form.comment.focus();
      } else if (action) {
        event.preventDefault();
        if (!event.repeat || key === "n" || key === "p") action();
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

  // harness/report/html/browser/queue-list.ts
  function fillQueueList(list, items) {
    list.replaceChildren();
    let group = document.createElement("optgroup");
    for (const [index, item] of items.entries()) {
      if (item.check !== items[index - 1]?.check)
        group = list.appendChild(Object.assign(document.createElement("optgroup"), { label: item.title }));
      group.append(new Option());
    }
  }
  function describeQueueList(list, items, store) {
    const options = [...list.options];
    let marked = 0;
    for (const [index, item] of items.entries()) {
      const [option, old] = [options[index], store.staleScoreOf(item)];
      const score = store.isOnItsWay(item) ? void 0 : store.scoreOf(item);
      const stale = old === void 0 ? "" : ` (stale mark: ${old})`;
      if (score !== void 0) marked++;
      setText(option, score === void 0 ? item.studentName + stale : `\u2713 ${item.studentName}: ${score}`);
      option.classList.toggle("given", score !== void 0);
    }
    setText(find("#progress"), `${marked} of ${items.length} marked`);
    find("#done").hidden = marked < items.length;
  }

  // harness/report/html/browser/queue.ts
  var Queue = class {
    #store;
    #form;
    #list = find("#items");
    #items = [];
    #current;
    constructor(store) {
      const form = new MarkForm(store, () => this.#advance());
      [this.#store, this.#form] = [store, form];
      find("#item-form").append(form.element);
      this.#list.addEventListener("change", () => this.#show(this.#items[this.#list.selectedIndex]));
      find("#next").addEventListener("click", () => this.#move(1));
      find("#previous").addEventListener("click", () => this.#move(-1));
      onClick("#mark-alike", () => form.accept(this.#alike()));
      onClick("#accept-all", () => this.#acceptSuggestions());
      store.addEventListener("change", () => this.#describe());
      store.addEventListener("undo", (event) => this.#goTo(this.#itemAt(event.detail)));
      addEventListener("pageshow", () => setTimeout(() => this.#describe()));
      const withItem = (act) => () => this.#current && act();
      bindKeys(form, {
        enter: withItem(() => form.accept()),
        f: withItem(() => form.giveFull()),
        z: withItem(() => form.give(0)),
        c: () => form.comment.focus(),
        n: () => this.#move(1),
        p: () => this.#move(-1),
        undo: () => store.undo(),
        s: () => find("#save").hidden || find("#save").click()
      });
      warnWhenPdfHasKeyboard(form);
      this.takeItemsFrom(document);
    }
    /** The item in view stays, unless it is no longer in the queue or its work has changed. */
    takeItemsFrom(page) {
      const listed = page.getElementById("queue")?.dataset.items;
      if (listed === void 0) return;
      const before = this.#current;
      this.#items = JSON.parse(listed);
      find("#queue").hidden = this.#items.length === 0;
      fillQueueList(this.#list, this.#items);
      const same = this.#itemAt(before ? markKey(before) : new URLSearchParams(location.hash.slice(1)).get("item"));
      this.#current = same?.fingerprint === before?.fingerprint ? same : void 0;
      if (this.#current) this.#describe();
      else this.#show(same ?? this.#items.find((item) => this.#isOpen(item)) ?? this.#items[0], false);
      if (!before) this.#form.focus();
    }
    #itemAt(key) {
      return this.#items.find((item) => markKey(item) === key);
    }
    #isOpen(item) {
      return this.#store.scoreOf(item) === void 0;
    }
    /** Those of the same check that have no mark at all, not even a stale one. */
    #unmarked() {
      return this.#items.filter(
        (item) => item.check === this.#current?.check && (this.#store.get(item)?.score ?? null) === null
      );
    }
    #alike() {
      return this.#unmarked().filter(
        (item) => item !== this.#current && item.cause && item.cause === this.#current?.cause
      );
    }
    #suggested() {
      return this.#unmarked().filter(({ suggested }) => suggested !== void 0);
    }
    #acceptSuggestions() {
      this.#store.give(this.#suggested().map((item) => [item, { score: item.suggested ?? null, comment: "" }]));
      if (this.#current && !this.#isOpen(this.#current)) this.#advance();
    }
    get #position() {
      return this.#items.indexOf(this.#current);
    }
    #move(step) {
      this.#goTo(this.#items[this.#position + step]);
    }
    #advance() {
      const inTurn = [...this.#items.slice(this.#position + 1), ...this.#items];
      this.#goTo(inTurn.find((item) => this.#isOpen(item)));
    }
    #goTo(item) {
      this.#show(item);
      this.#form.focus();
    }
    #show(item, scrolls = true) {
      if (!item || item === this.#current) return;
      this.#current = item;
      history.replaceState(null, "", `#${new URLSearchParams({ item: markKey(item) })}`);
      setText(find("#item-title"), item.title);
      setText(find("#item-student"), item.studentName);
      setText(find("#item-id"), printable(item.student));
      find("#item-student").href = `./${item.pageUrl}`;
      this.#form.show([item]);
      showEvidence(item);
      this.#describe();
      if (scrolls) find("#queue").scrollIntoView();
    }
    #describe() {
      describeQueueList(this.#list, this.#items, this.#store);
      this.#list.selectedIndex = this.#position;
      setText(find("#item-position"), `Item ${this.#position + 1} of ${this.#items.length}`);
      const [alike, suggested] = [this.#alike().length, this.#suggested().length];
      find("#mark-alike").hidden = alike === 0;
      find("#accept-all").hidden = suggested < 2;
      setText(find("#mark-alike"), `Give this mark to ${plural(alike, "other")} like it too`);
      setText(find("#accept-all"), `Accept all ${suggested} suggestions`);
    }
  };

  // harness/report/html/browser/save-bar.ts
  function enableSaving(store) {
    find("#save").addEventListener("click", () => save(store));
    addEventListener("beforeunload", (event) => {
      if (!store.isDurable && store.unsaved().length > 0) event.preventDefault();
    });
  }
  function describeSaving(store, command) {
    const describe = () => {
      const [unsaved, saved] = [store.unsaved().length, store.savedCount];
      setText(find("#unsaved"), unsaved > 0 ? plural(unsaved, "unsaved mark") : "No unsaved marks");
      find("#unsaved").className = unsaved > 0 ? "badge review" : "muted";
      find("#save").classList.toggle("primary", unsaved > 0);
      find("#storage-warning").hidden = store.isDurable;
      find("#next-step").hidden = unsaved + saved === 0 && !document.getElementById("queue");
      const isReady = unsaved === 0 && saved > 0;
      const ready = `${plural(saved, "mark")} saved, but not in the grades yet. With the newest saved file, run`;
      setText(find("#next-step-text"), isReady ? ready : "Marks reach the grades when you save them and run");
      setText(find("#next-command"), `${command} --marks path/to/${fileName()}`);
    };
    store.addEventListener("change", describe);
    describe();
  }
  var ownName;
  function fileName() {
    ownName ??= recall(lasting, "gradewright:file") ?? `${Math.random().toString(36).slice(2, 8)}.marks.json`;
    remember(lasting, "gradewright:file", ownName);
    return ownName;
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
      const file = await browser.showSaveFilePicker({ id: "gradewright-marks", suggestedName: fileName() });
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
    link.download = fileName();
    link.click();
  }

  // harness/report/html/browser/sort-table.ts
  function enableSorting() {
    const collator = new Intl.Collator("en", { numeric: true });
    const byName = /* @__PURE__ */ new WeakMap();
    let order;
    const sort = () => {
      const table = document.querySelector("table.roster");
      if (!table || !order) return;
      const { column, descending } = order;
      const rows = byName.get(table) ?? [...table.tBodies[0]?.rows ?? []];
      byName.set(table, rows);
      const headings = [...table.querySelectorAll("thead th")];
      const textOf2 = (row) => row.cells[column]?.textContent ?? "";
      const numberOf = (row) => Number.parseFloat(textOf2(row)) || 0;
      const compare = (a, b) => headings[column]?.classList.contains("number") ? numberOf(a) - numberOf(b) : collator.compare(textOf2(a), textOf2(b));
      for (const heading of headings) heading.removeAttribute("aria-sort");
      headings[column]?.setAttribute("aria-sort", descending ? "descending" : "ascending");
      table.tBodies[0]?.append(...rows.toSorted((a, b) => descending ? compare(b, a) : compare(a, b)));
    };
    document.addEventListener("click", ({ target }) => {
      const heading = target.closest(".roster thead th");
      if (!heading) return;
      order = { column: heading.cellIndex, descending: heading.getAttribute("aria-sort") === "ascending" };
      sort();
    });
    return sort;
  }

  // harness/report/html/browser/terminal.ts
  var MAX_SHOWN = 1e5;
  function enablePlaying() {
    let close = () => {
    };
    onClick("[data-play]", (button) => {
      close();
      const terminal = new Terminal(JSON.parse(button.dataset.play ?? ""));
      close = () => terminal.close();
      button.parentElement?.after(terminal.element);
      terminal.focus();
    });
    addEventListener("pagehide", () => close());
  }
  var Terminal = class {
    element = fromTemplate("#terminal");
    #screen = find("pre", this.element);
    #line = find("[name=line]", this.element);
    #session;
    /** Lines that are typed ahead wait their turn. */
    #last;
    constructor(what) {
      this.#print("Starting\u2026\n", "muted");
      this.#last = this.#show(askDesk("play", what));
      this.element.addEventListener("submit", (event) => {
        event.preventDefault();
        this.#type(this.#line.value);
        this.#line.value = "";
      });
      find("[name=end]", this.element).addEventListener("click", () => this.#type(void 0));
      find("[name=close]", this.element).addEventListener("click", () => this.close());
    }
    focus() {
      this.#line.focus();
    }
    close() {
      this.element.remove();
      void this.#last.then(() => this.#session && askDesk("stop", { session: this.#session })).catch(() => void 0);
    }
    #type(line) {
      this.#last = this.#last.then(() => {
        if (!this.#session) return void 0;
        this.#print(`${line ?? ""}
`, "given");
        return this.#show(askDesk("type", { session: this.#session, line }));
      });
    }
    async #show(reply) {
      const { session, output, ending } = await reply.catch((error) => ({
        output: "",
        ending: error.message
      }));
      if (session) this.#screen.replaceChildren();
      this.#session = ending ? void 0 : session ?? this.#session;
      this.#print(output.slice(-MAX_SHOWN), "");
      if (ending) this.#print(`
${ending}`, "muted");
      this.#line.readOnly = ending !== void 0;
    }
    #print(text, className) {
      this.#screen.append(Object.assign(document.createElement("span"), { textContent: printable(text), className }));
      this.#screen.scrollTop = this.#screen.scrollHeight;
    }
  };

  // harness/report/html/browser/main.ts
  var sortAgain = enableSorting();
  var data = window.gradewrightClass;
  if (data) {
    const folder = new URL(document.body.dataset.root ?? "./", location.href).pathname;
    const store = new MarkStore(data, folder);
    const refresh = refresher((page) => {
      sortAgain();
      showAnswers();
      queue?.takeItemsFrom(page);
    });
    const showAnswers = enableAnswers(store);
    const queue = document.getElementById("queue") ? new Queue(store) : void 0;
    enableSaving(store);
    enableOverrides(store);
    const showUndo = () => find("#undo").toggleAttribute("disabled", !store.canUndo);
    store.addEventListener("change", showUndo);
    showUndo();
    onClick("#undo", () => store.undo());
    if (data.desk) {
      const link = new DeskLink(store, data.desk);
      link.addEventListener("regraded", refresh);
      if (!queue) link.addEventListener("marks", refresh);
      enablePlaying();
    } else describeSaving(store, data.command);
  }
})();
