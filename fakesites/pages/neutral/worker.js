fetch('/api/charges', {method: 'POST'});
