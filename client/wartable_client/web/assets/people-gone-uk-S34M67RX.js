var e={"gone.about":()=>"Кого повернеш, той знову матиме місце й рахунок.","gone.banned":()=>"Заблоковано","gone.bringBack":()=>"Повернути","gone.title":()=>"Хто пішов"};export{e as default};
