var e={"gone.about":()=>"Quem voltar recupera o lugar e o placar.","gone.banned":()=>"Sem acesso","gone.bringBack":()=>"Trazer de volta","gone.title":()=>"Quem saiu"};export{e as default};
