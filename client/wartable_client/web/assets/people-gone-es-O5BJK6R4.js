var e={"gone.about":()=>"Quien vuelva recupera su sitio y sus victorias.","gone.banned":()=>"Sin acceso","gone.bringBack":()=>"Recuperar"};export{e as default};
