var e={"gone.about":()=>"Wen du zurückholst, hat Platz und Siege wieder.","gone.banned":()=>"Ausgesperrt","gone.bringBack":()=>"Zurückholen","gone.title":()=>"Wer gegangen ist"};export{e as default};
