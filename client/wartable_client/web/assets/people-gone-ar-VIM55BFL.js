var e={"gone.about":()=>"من تعيده يستعيد مقعده ونتيجته.","gone.banned":()=>"ممنوع","gone.bringBack":()=>"إعادة","gone.title":()=>"من غادروا"};export{e as default};
