document.body.textContent = 'activator playground';
