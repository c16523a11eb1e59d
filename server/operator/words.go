package operator

import (
	"cmp"
	"strings"

	"diwall/server/origin"
)

// words are all the fixed words of the operator's windows in one language.
type words struct {
	colon string

	confirmTitle, confirmLead, refuse, allow, waive                       string
	site, gesture, control, text, destination, file, why, intent, request string
	// leaving takes two sites: where a text was read, and where it would go.
	leaving string
	// gestures are keyed by tool; reasons by lock category and policy.Reason.
	gestures, reasons map[string]string

	discoveryTitle, discoveryLead, discoveryHelp, session, add string

	handOverTitle, handOverHelp, giveBack string
	handOverLeads                         map[string]string
}

func wordsOf(language string) *words {
	switch language {
	case "fr":
		return french()
	case "es":
		return spanish()
	case "de":
		return german()
	default:
		return english()
	}
}

// wrappable lets a window wrap a very long origin at its dots: the end, which names the owner, must stay on the screen.
func wrappable(site origin.Origin) string {
	const fitsOneLine = 80
	if len(site.String()) <= fitsOneLine {
		return site.String()
	}
	return strings.ReplaceAll(site.String(), ".", ".\u200b")
}

func (w *words) discoveryText(site origin.Origin) string {
	return w.discoveryLead + "\n\n" + wrappable(site) + "\n\n" + w.discoveryHelp
}

func (w *words) handOverText(site origin.Origin, reason string) string {
	text := cmp.Or(w.handOverLeads[reason], w.handOverLeads["other"]) + "\n\n"
	if !site.IsOpaque() {
		text += w.site + w.colon + wrappable(site) + "\n\n"
	}
	return text + w.handOverHelp
}

func english() *words {
	return &words{
		colon:        ": ",
		confirmTitle: "Diwall: confirm an action", confirmLead: "The model wants to act in your browser.",
		refuse: "Refuse", allow: "Allow", waive: "Allow all such on this site, this session",
		site: "Site", gesture: "Action", control: "The page's words", text: "The model's text", destination: "Goes to",
		file: "File", why: "Why you are asked", intent: "You asked for", request: "the page sends a request",
		gestures: map[string]string{
			"click": "click a control", "fill": "fill in a field", "select_option": "choose in a list", "press_key": "press the key",
			"handle_dialog": "accept a dialog", "drag": "drag an element", "upload_file": "upload files",
			"open_tab": "open an address", "navigate": "load an address", "hover": "point at an element",
		},
		reasons: map[string]string{
			"payment": "this looks like a payment", "deletion": "this looks like a deletion",
			"secret_change": "this looks like a change of secret (password, key, token or second factor)",
			"locked":        "this action is locked", "upload": "files would leave this computer",
			"confirm_each_change": "you confirm each change on this site", "mode": "the permission mode is %s",
			"unknown":    "the server cannot tell what this would change",
			"disclosure": "data would leave your listed sites; your answer lasts this session for these two sites",
			"classifier": "your classifier did not clear it",
		},
		leaving:        "Read on %s, would go to %s",
		discoveryTitle: "Diwall: a new site", discoveryLead: "The model wants to read and act on a site that is not on your list:",
		discoveryHelp: "If you admit it, what the site shows you goes to the model.",
		session:       "This session", add: "Add to the list",
		handOverTitle: "Diwall: the tab is yours", giveBack: "Give the tab back",
		handOverHelp: "Until you give the tab back, the model cannot read it and nothing in it is guarded.",
		handOverLeads: map[string]string{
			"sign_in": "The model asks you to sign in.", "captcha": "The model asks you to solve a CAPTCHA.",
			"other": "The model asks you to take over a tab.",
		},
	}
}

func french() *words {
	return &words{
		colon:        " : ",
		confirmTitle: "Diwall : confirmer une action", confirmLead: "Le modèle veut agir dans votre navigateur.",
		refuse: "Refuser", allow: "Autoriser", waive: "Tout autoriser de ce genre sur ce site, cette séance",
		site: "Site", gesture: "Action", control: "Texte de la page", text: "Texte du modèle", destination: "Destination",
		file: "Fichier", why: "Motif", intent: "Votre demande", request: "la page envoie une requête",
		gestures: map[string]string{
			"click": "cliquer sur un élément", "fill": "remplir un champ", "select_option": "choisir dans une liste", "press_key": "appuyer sur la touche",
			"handle_dialog": "accepter une boîte de dialogue", "drag": "faire glisser un élément", "upload_file": "envoyer des fichiers",
			"open_tab": "ouvrir une adresse", "navigate": "charger une adresse", "hover": "survoler un élément",
		},
		reasons: map[string]string{
			"payment": "cela ressemble à un paiement", "deletion": "cela ressemble à une suppression",
			"secret_change": "cela ressemble à un changement de secret (mot de passe, clé, jeton ou second facteur)",
			"locked":        "cette action est verrouillée", "upload": "des fichiers quitteraient cet ordinateur",
			"confirm_each_change": "vous confirmez chaque modification sur ce site", "mode": "le mode de permission est %s",
			"unknown":    "le serveur ne peut pas savoir ce que cela modifierait",
			"disclosure": "des données quitteraient vos sites ; votre réponse vaut cette séance pour ces deux sites",
			"classifier": "votre classifieur ne l'a pas validée",
		},
		leaving:        "Lu sur %s, irait à %s",
		discoveryTitle: "Diwall : un nouveau site", discoveryLead: "Le modèle veut lire un site absent de votre liste, et y agir :",
		discoveryHelp: "Si vous l'admettez, ce que ce site vous montre sera transmis au modèle.",
		session:       "Cette séance", add: "Ajouter à la liste",
		handOverTitle: "Diwall : l'onglet est à vous", giveBack: "Rendre l'onglet",
		handOverHelp: "Tant que vous ne l'avez pas rendu, le modèle ne peut pas lire cet onglet et rien n'y est surveillé.",
		handOverLeads: map[string]string{
			"sign_in": "Le modèle vous demande de vous connecter.", "captcha": "Le modèle vous demande de résoudre un CAPTCHA.",
			"other": "Le modèle vous demande de prendre la main sur un onglet.",
		},
	}
}

func spanish() *words {
	return &words{
		colon:        ": ",
		confirmTitle: "Diwall: confirmar una acción", confirmLead: "El modelo quiere actuar en su navegador.",
		refuse: "Rechazar", allow: "Permitir", waive: "Permitir todos los similares en este sitio, esta sesión",
		site: "Sitio", gesture: "Acción", control: "Texto de la página", text: "Texto del modelo", destination: "Destino",
		file: "Archivo", why: "Motivo", intent: "Usted pidió", request: "la página envía una petición",
		gestures: map[string]string{
			"click": "hacer clic en un elemento", "fill": "rellenar un campo", "select_option": "elegir en una lista", "press_key": "pulsar la tecla",
			"handle_dialog": "aceptar un cuadro de diálogo", "drag": "arrastrar un elemento", "upload_file": "subir archivos",
			"open_tab": "abrir una dirección", "navigate": "cargar una dirección", "hover": "señalar un elemento",
		},
		reasons: map[string]string{
			"payment": "parece un pago", "deletion": "parece una eliminación",
			"secret_change": "parece un cambio de secreto (contraseña, clave, token o segundo factor)",
			"locked":        "esta acción está bloqueada", "upload": "saldrían archivos de este equipo",
			"confirm_each_change": "usted confirma cada cambio en este sitio", "mode": "el modo de permisos es %s",
			"unknown":    "el servidor no puede saber qué cambiaría",
			"disclosure": "saldrían datos de sus sitios; su respuesta vale esta sesión para estos dos sitios",
			"classifier": "su clasificador no la ha aprobado",
		},
		leaving:        "Leído en %s, iría a %s",
		discoveryTitle: "Diwall: un sitio nuevo", discoveryLead: "El modelo quiere leer y actuar en un sitio que no está en su lista:",
		discoveryHelp: "Si lo admite, lo que ese sitio le muestra se enviará al modelo.",
		session:       "Esta sesión", add: "Añadir a la lista",
		handOverTitle: "Diwall: la pestaña es suya", giveBack: "Devolver la pestaña",
		handOverHelp: "Hasta que devuelva la pestaña, el modelo no puede leerla y nada en ella se vigila.",
		handOverLeads: map[string]string{
			"sign_in": "El modelo le pide que inicie sesión.", "captcha": "El modelo le pide que resuelva un CAPTCHA.",
			"other": "El modelo le pide que tome el control de una pestaña.",
		},
	}
}

func german() *words {
	return &words{
		colon:        ": ",
		confirmTitle: "Diwall: Aktion bestätigen", confirmLead: "Das Modell möchte in Ihrem Browser handeln.",
		refuse: "Ablehnen", allow: "Erlauben", waive: "Alle solchen auf dieser Website erlauben, diese Sitzung",
		site: "Website", gesture: "Aktion", control: "Text der Seite", text: "Text des Modells", destination: "Ziel",
		file: "Datei", why: "Grund", intent: "Ihr Auftrag", request: "die Seite sendet eine Anfrage",
		gestures: map[string]string{
			"click": "ein Element anklicken", "fill": "ein Feld ausfüllen", "select_option": "in einer Liste wählen", "press_key": "Tastendruck",
			"handle_dialog": "einen Dialog bestätigen", "drag": "ein Element ziehen", "upload_file": "Dateien hochladen",
			"open_tab": "eine Adresse öffnen", "navigate": "eine Adresse laden", "hover": "auf ein Element zeigen",
		},
		reasons: map[string]string{
			"payment": "das sieht nach einer Zahlung aus", "deletion": "das sieht nach einer Löschung aus",
			"secret_change": "das sieht nach der Änderung eines Geheimnisses aus (Passwort, Schlüssel, Token oder zweiter Faktor)",
			"locked":        "diese Aktion ist gesperrt", "upload": "Dateien würden diesen Rechner verlassen",
			"confirm_each_change": "Sie bestätigen auf dieser Website jede Änderung", "mode": "der Berechtigungsmodus ist %s",
			"unknown":    "der Server kann nicht erkennen, was das ändern würde",
			"disclosure": "Daten würden Ihre Websites verlassen; Ihre Antwort gilt diese Sitzung für beide Websites",
			"classifier": "Ihr Klassifikator hat sie nicht freigegeben",
		},
		leaving:        "Auf %s gelesen, ginge an %s",
		discoveryTitle: "Diwall: eine neue Website", discoveryLead: "Das Modell möchte eine Website lesen und bedienen, die nicht auf Ihrer Liste steht:",
		discoveryHelp: "Wenn Sie sie zulassen, erhält das Modell, was die Website Ihnen zeigt.",
		session:       "Diese Sitzung", add: "Zur Liste hinzufügen",
		handOverTitle: "Diwall: der Tab gehört Ihnen", giveBack: "Tab zurückgeben",
		handOverHelp: "Bis Sie den Tab zurückgeben, kann das Modell ihn nicht lesen, und nichts darin wird überwacht.",
		handOverLeads: map[string]string{
			"sign_in": "Das Modell bittet Sie, sich anzumelden.", "captcha": "Das Modell bittet Sie, ein CAPTCHA zu lösen.",
			"other": "Das Modell bittet Sie, einen Tab zu übernehmen.",
		},
	}
}
