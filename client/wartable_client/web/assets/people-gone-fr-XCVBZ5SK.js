var e={"gone.about":()=>"Qui revient retrouve sa place et son score.","gone.banned":()=>"Accès refusé","gone.bringBack":()=>"Faire revenir","gone.title":()=>"Qui est parti"};export{e as default};
