var e={"gone.about":()=>"Quien vuelva recupera su sitio y sus victorias.","gone.banned":()=>"Sin acceso","gone.bringBack":()=>"Recuperar","gone.title":()=>"Quién se ha ido"};export{e as default};
