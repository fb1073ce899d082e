var o={"post.about":()=>"你不在时，其他人也能和你玩。你的牌会自动翻开，赢了算你的。选一个表情留给他们吧。","post.leave":()=>"留下我的牌","post.leaveFor":e=>"留下"+e.name+"的牌"};export{o as default};
