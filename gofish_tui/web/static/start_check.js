// Says why the game's script has not started. It must run in browsers far older than the game does.

(function () {
  var why = "This browser is too old for Go Fish. Update it, or use Safari 15, Chrome 90, Firefox 90 or later.";

  function byId(id) {
    return document.getElementById(id);
  }

  addEventListener("error", function (event) {
    if (event.target.tagName === "SCRIPT") why = "The game did not finish loading.";
  }, true);

  addEventListener("load", function () {
    if (document.body.hasAttribute("data-started")) return;
    byId("why").textContent = why;
    byId("trouble").textContent = "";
    byId("back").onclick = function () {
      location.reload();
    };
    byId("ended").hidden = false;
  });
})();
