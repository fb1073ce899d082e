var e={"gone.about":()=>"من تعيده يستعيد مقعده ونتيجته.","gone.banned":()=>"ممنوع","gone.bringBack":()=>"إعادة"};export{e as default};
