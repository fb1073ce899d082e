var e={"gone.about":()=>"Whoever you bring back has their seat and their score again.","gone.banned":()=>"Kept out","gone.bringBack":()=>"Bring back"};export{e as default};
