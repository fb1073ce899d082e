var e={"gone.about":()=>"よびもどすと、席とスコアが元にもどります。","gone.banned":()=>"入れません","gone.bringBack":()=>"よびもどす","gone.title":()=>"いなくなった人"};export{e as default};
