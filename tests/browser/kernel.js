// The least of Jupyter's messaging protocol that runs code, and shows the last board displayed.
async (token) => {
  const headers = { Authorization: `token ${token}` };
  const { id } = await (await fetch("/api/kernels", { method: "POST", headers })).json();
  const socket = new WebSocket(`ws://${location.host}/api/kernels/${id}/channels?token=${token}`);
  const [models, requests] = [new Map(), new Map()];
  const el = document.querySelector("main");
  let bundle;
  let shown;

  const send = (msg_type, content) => {
    const header = { msg_id: crypto.randomUUID(), msg_type, session: "test", version: "5.3" };
    const message = { channel: "shell", header, parent_header: {}, metadata: {}, content };
    socket.send(JSON.stringify(message));
    return header.msg_id;
  };

  const modelOf = (comm_id, traits) => {
    const [events, unsaved] = [new EventTarget(), new Map()];
    const tell = (data) => send("comm_msg", { comm_id, data });
    const update = (state) => {
      const isNew = (name) => JSON.stringify(state[name]) !== JSON.stringify(traits[name]);
      const changed = Object.keys(state).filter(isNew);
      Object.assign(traits, state);
      for (const name of changed) events.dispatchEvent(new Event(`change:${name}`));
    };
    return {
      update,
      get: (name) => traits[name],
      set: (name, value) => {
        unsaved.set(name, value);
        update({ [name]: value });
      },
      save_changes: () => {
        tell({ method: "update", state: Object.fromEntries(unsaved) });
        unsaved.clear();
      },
      send: (content) => tell({ method: "custom", content }),
      on: (event, listener) => events.addEventListener(event, listener),
      off: (event, listener) => events.removeEventListener(event, listener),
    };
  };

  const load = (model) => {
    document.head.appendChild(document.createElement("style")).textContent = model.get("_css");
    return import(URL.createObjectURL(new Blob([model.get("_esm")], { type: "text/javascript" })));
  };

  const receive = async ({ header: { msg_type: type }, parent_header: parent, content }) => {
    const model = models.get(content.comm_id);
    const request = requests.get(parent.msg_id);
    const view = content.data?.["application/vnd.jupyter.widget-view+json"];
    if (type === "comm_open") {
      models.set(content.comm_id, modelOf(content.comm_id, content.data.state));
    } else if (type === "comm_msg" && content.data.method === "update") {
      model.update(content.data.state);
    } else if (type === "comm_close") {
      models.delete(content.comm_id);
      if (model === shown?.model) shown.remove();
    } else if (view) {
      const board = models.get(view.model_id);
      bundle ??= await load(board);
      shown?.remove();
      shown = { model: board, remove: bundle.default.render({ model: board, el }) };
    } else if (type === "execute_reply") {
      request.reply.resolve(content);
    } else if (content.execution_state === "idle") {
      request?.idle.resolve();
    }
  };

  let queue = Promise.resolve();
  socket.onmessage = ({ data }) => {
    queue = queue.then(() => receive(JSON.parse(data))).catch(reportError);
  };
  window.execute = async (code, answer) => {
    const [reply, idle] = [Promise.withResolvers(), Promise.withResolvers()];
    const content = { code, silent: false, stop_on_error: false, user_expressions: { answer } };
    requests.set(send("execute_request", content), { reply, idle });
    await idle.promise;
    return reply.promise;
  };
  await new Promise((opened, failed) => {
    socket.onopen = opened;
    socket.onerror = () => failed(new Error("the kernel's websocket did not open"));
  });
}
