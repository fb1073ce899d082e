"use strict";(function(){function o(){document.getElementById("too-old").removeAttribute("hidden"),document.getElementById("not-loaded").style.display="none"}o();})();
