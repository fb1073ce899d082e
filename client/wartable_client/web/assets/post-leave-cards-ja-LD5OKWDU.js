var o={"post.about":()=>"いない間も、みんながあなたと対戦できます。カードは自動でめくられ、勝ちはあなたのものです。のこしていく顔をえらんでください。","post.leave":()=>"カードをあずける","post.leaveFor":e=>e.name+"のカードをあずける"};export{o as default};
