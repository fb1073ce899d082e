var e={"gone.about":()=>"जिसे वापस लाएँगे, उसे सीट और स्कोर फिर मिल जाएँगे।","gone.banned":()=>"आना मना है","gone.bringBack":()=>"वापस लाएँ","gone.title":()=>"कौन चला गया"};export{e as default};
