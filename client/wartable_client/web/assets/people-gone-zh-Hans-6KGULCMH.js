var e={"gone.about":()=>"请回来的人会恢复座位和比分。","gone.banned":()=>"已禁止入座","gone.bringBack":()=>"请回来","gone.title":()=>"离开的人"};export{e as default};
