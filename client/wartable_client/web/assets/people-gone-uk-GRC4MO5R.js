var e={"gone.about":()=>"Кого повернеш, той знову матиме місце й рахунок.","gone.banned":()=>"Заблоковано","gone.bringBack":()=>"Повернути"};export{e as default};
