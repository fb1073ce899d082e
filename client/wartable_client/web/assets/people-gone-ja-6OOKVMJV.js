var e={"gone.about":()=>"よびもどすと、席とスコアが元にもどります。","gone.banned":()=>"入れません","gone.bringBack":()=>"よびもどす"};export{e as default};
