package popeye

import (
	"iter"
	"strings"

	"github.com/kelpie-chess/kelpie/internal/problem"
)

// wordList holds words that are known only in order to be refused by name, for each language.
type wordList [3]string

func (l *wordList) in(lang problem.Language) iter.Seq[string] { return strings.FieldsSeq(l[lang]) }

// fairyPieces are the letters of the fairy pieces.
var fairyPieces = wordList{
	problem.English: `
		15 16 24 25 35 36 37 AH AL AM AN AO AR B1 B2 B3 BE BH BI BK BL BM BN BO BP BR BS BT BU BW C CA CG CH
		CP CR CT CY DA DB DG DK DO DR DS DU EA EE EH EK EM EN EQ ET F FA FE FR G G2 G3 GE GF GH GI GL GN GR
		GT GY HA HC KA KH KL KO KP L LB LE LH LI LN LO LR LS M MA MG MH ML MM MO MP MS N NA ND NE NH NL NO O
		OA OH OK OR PA PO PP PR QE QF QN QQ RA RB RE RF RH RK RL RM RN RO RP RR RT RW S1 S2 S3 S4 SA SC SE
		SH SI SK SO SP SQ SS ST SW TH TR UU VA WA WE WR Z ZE ZH ZR`,
	problem.German: `
		15 16 24 25 35 36 37 AD AE AH AL AM AN AO AQ B1 B2 B3 BB BH BI BO BS BU CA CB CH CR CT CY DA DE DG
		DL DR DS DT DU EI EK EL EQ ER ET F FA FE FR G G2 G3 GB GH GI GL GN GR GU GY H HA HE HK HL HN HT KA
		KG KH KL KN KO LA LC LE LH LI LJ LK LL LO LR LS MA MB MC MG ML MM MO MS N NA ND NE NH NL NO NR O OA
		OD OH OK OR PA PF PN PO PR QE QF QN RA RB RD RH RL RN RO RP RS S1 S2 S3 S4 SA SB SC SE SH SI SK SO
		SP SR SS ST TA TC TH TJ TL TR TS UH UU VA WA WE WF WR Z ZE ZH ZR`,
	problem.French: `
		15 16 24 25 35 36 37 A AE AF AI AL AM AN AO AQ AR AS AT B1 B2 B3 BA BI BM BO BS BT BU CA CC CD CH CL
		CM CN CR CS CT CY DA DF DG DN DR DS DT E EA EC EF EH EL EP EQ ET FA FC FE FL FR FS G GI GL GN GT GY
		HA HC IM KA KL KO L LA LE LF LI LN LO LR LT M MA MF MG ML MM MO MT N N1 N2 N3 N4 NA NE NL NO NR O OA
		OK OR OS PA PB PC PI PM PO PR PV QA QF QN QQ RA RE RL RO RS S S2 S3 SA SB SC SE SF SG SI SK SL SM SN
		SO SP SR SS ST SU SV SZ TC TL TR UU V VA VI VS Z ZE ZN`,
}

// fairyConditions are all needed to tell which of them an abbreviation means.
var fairyConditions = wordList{
	problem.English: `
		#C ActuatedRevolvingBoard ActuatedRevolvingCentre AliceChess AllInChess AlphabeticChess AMU Anda
		AndaInverse AndernachChess AnnanChess AntiAndernachChess AntiCirce AntiCloneCirce AntiEinsteinChess
		AntiGuards AntiKings AntiKoeko AntiMarsAntipodeanCirce AntiMarsCirce AntiMarsMirrorCirce
		AntipodeanAntiCirce AntipodeanCirce AntipodeanImmunChess AntiSuperCirce AprilChess ArgentinianChess
		BackHome BackToBack BGL Bicaptures BichromChess Bicolores BiHeffalumps BiWoozles
		BlackAlphabeticChess BlackAntiSynchronMover BlackChecks BlackConsequentForcedSquare BlackEdgeMover
		BlackFollowMyLeader BlackForcedSquare BlackMaxDister BlackMaximummer BlackMinDister BlackMinimummer
		BlackMustCapture BlackOscillatingKings BlackPromSquares BlackReflectiveKing BlackRoyalSquare
		BlackSuperTransmutingKing BlackSynchronMover BlackTransmutedKing BlackUltraSchachZwang
		BlackVaultingKing Bolero BoleroInverse Breton BrunnerChess CageCirce CASTChess CastlingChess
		CavalierMajeur CentralChess ChameleonChess ChameleonCirce ChameleonPursuit ChameleonSequence
		ChecklessChess CheekToCheek Chess960 ChineseChess Circe CirceAssassin CirceClone CirceDoubleAgents
		CirceTake&Make CirceTurncoats ContactGridChess ContraParrain CouscousCirce DangerCirce DarkSide
		DiagramAntiCirce DiagramCirce DiagramImmunChess DiametralCirce Disparate DoubleTibet DuellistChess
		Dummy EiffelChess EinsteinChess EquipollentsAntiCirce EquipollentsCirce EquipollentsImmunChess
		ExchangeCastling ExclusiveChess ExtinctionChess FaceToFace FileAntiCirce FileCirce FileImmunChess
		Football FrankfurtChess FrischAufCirce FuddledMen FunctionaryChess GenevaChess GhostChess
		GlasgowChess GridChess HaanerChess HalfInChess HauntedChess Heffalumps Hole
		HorizontalSymmetryAntiCirce HorizontalSymmetryCirce Hypervolage Imitator Immobilio ImmunChess
		ImmuneHorizontalSymmetry ImmuneVerticalSymmetry Influencer Isardam KobulKings KoeKo LastCapture
		Leffie Leofamily LeseMajeste LineChameleonChess Lortap LosingChess LostPieces Madrasi MAFF
		MagicSquares MainlyInChess Make&TakeChess MarineChess MarsCirce MarsMirrorCirce Masand
		MasandGeneralised Maximummer MessignyChess MirrorAntiCirce MirrorCirce MirrorCirceClone
		MirrorCouscousCirce MirrorFileAntiCirce MirrorFileCirce MirrorFileImmunChess MirrorImmunChess
		MonochromChess MultiCaptures NannaChess NewKoeko NoBlackCapture NoBlackPromotion NoCapture NoIProm
		NormalPawn NorskSjakk NoWhiteCapture NoWhitePromotion OWU PADChess ParrainCirce PartialParalysis
		PatienceChess Patrouille Pepo PhantomChess PlusChess PointReflection PowerTransfer PromOnly
		ProteanChess ProvocationChess PWC RankCirce ReflectiveKings RelegationChess RepublicanChess
		ReversalEinsteinChess Rokagogo RoleExchange RoyalDynasty SAT Sentinelles SeriesCapture ShieldedKings
		SingleBox SnekChess SnekCircleChess StrictSAT SuperCirce SuperGuards SwappingKings SymmetryAntiCirce
		SymmetryCirce SymmetryImmunChess Take&MakeChess Tibet TraitorChess TransmissionMenace
		TransmutedKings UltramarineChess UltraPatrol UltraSchachZwang VaultingKings VerticalMirrorCirce
		VerticalSymmetryAntiCirce VerticalSymmetryCirce VogtlaenderChess Volage WhiteAlphabeticChess
		WhiteAntiSynchronMover WhiteConsequentForcedSquare WhiteEdgeMover WhiteFollowMyLeader
		WhiteForcedSquare WhiteMaxDister WhiteMaximummer WhiteMinDister WhiteMinimummer WhiteMustCapture
		WhiteOscillatingKings WhitePromSquares WhiteReflectiveKing WhiteRoyalSquare
		WhiteSuperTransmutingKing WhiteSynchronMover WhiteTransmutedKing WhiteUltraSchachZwang
		WhiteVaultingKing Woozles Wormholes`,
	problem.German: `
		#C ActuatedRevolvingBoard ActuatedRevolvingCentre AliceSchach AllInChess AlphabetischesSchach AMU
		Anda AndaInvers AndernachSchach AngesichtZuAngesicht Annanschach AntiAndernachSchach
		AntiAntipodenCirce AntiCirce AntiCloneCirce AntiDeckungen AntiDiagrammCirce AntiEinsteinSchach
		AntiEquipollentsCirce AntiFileCirce AntiKoeko AntiKoenige AntiMarsAntipodeanCirce AntiMarsCirce
		AntiMarsMalefiqueCirce AntipodenCirce AntipodenImmunSchach AntiSpiegelCirce AntiSpiegelFileCirce
		AntiSuperCirce AntiSymmetrieCirce Aprilschach ArgentinischesSchach AssassinCirce AusrottungsSchach
		BeamtenSchach BGL Bicaptures BichromesSchach Bicolores BiHeffalumps BiWoozles Bolero BoleroInvers
		Breton BrunnerSchach CASTSchach CavalierMajeur ChamaeleonCirce ChamaeleonSchach Chamaeleonsequenz
		ChamaeleonVerfolgung Chess960 ChinesischesSchach Circe CirceClone CirceParrain CirceTake&Make
		CouscousCirce DarkSide Degradierung DiagrammCirce DiagrammImmunSchach DiametralCirce Disparate
		DoppelAgentenCirce DoppeltibetSchach Duellantenschach Dummy EiffelSchach EinsteinSchach Elliuortap
		EquipollentsCirce EquipollentsImmunSchach ExklusivSchach FileCirce FileImmunSchach FrankfurtSchach
		FrischAufCirce FuddledMen Fussball GefahrenCirce Geisterschach GenferSchach Gitterschach
		GlasgowSchach HaanerSchach HalfInChess Heffalumps HorizontaleAntiSymmetrieCirce
		HorizontaleSymmetrieCirce Hypervolage Imitator Immobilio ImmuneHorizontaleSymmetrie
		ImmuneVertikaleSymmetrie Immunschach Influencer Isardam KaefigCirce KobulKoenige KoeKo
		KoenigsDynastie KontaktGitter KontraParrain KraftTransfer Laengstzueger Leffie Leofamily LeseMajeste
		LetzterSchlag LinienChamaeleonSchach Loch Madrasi MAFF MagischeFelder MainlyInChess Make&TakeSchach
		MarinesSchach MarsCirce MarsSpiegelCirce Masand MasandVerallgemeinert MessignySchach
		MonochromesSchach MultiCaptures NachHause Nannaschach NeuKoeko NormalBauern NorskSjakk
		NurPartiesatzSteine OhneIUW OhneSchach Ohneschlag OhneSchwarzUW OhneWeissUW OWU PADSchach
		PartielleParalyse PatienceSchach PatrouilleSchach Pepo PhantomSchach PlatzwechselCirce
		PlatzwechselRochade PlusSchach ProteischesSchach ProvokationSchach Punktspiegelung RankCirce
		ReflektierendeKoenige RepublikanerSchach ReversesEinsteinSchach RochadeSchach Rokagogo Rollentausch
		RueckenAnRuecken SAT Schlagschach SchutzKoenige SchwarzeOszillierendeKoenige
		SchwarzerAntiSynchronZueger SchwarzerKuerzestzueger SchwarzerLaengstzueger SchwarzerMaxDister
		SchwarzerMinDister SchwarzerOhneSchlag SchwarzerRandzueger SchwarzerReflektierenderKoenig
		SchwarzerSchlagzwang SchwarzerSuperTransmutierenderKoenig SchwarzerSynchronZueger
		SchwarzerTransmutierenderKoenig SchwarzerUltraSchachZwang SchwarzerVaultingKing
		SchwarzerVerfolgungszueger SchwarzesAlphabetischesSchach SchwarzesKoeniglichesFeld
		SchwarzesKonsequentesZwangsfeld SchwarzesZwangsfeld SchwarzSchaecher Sentinelles SerienSchlag
		SnekSchach SnekZirkulaerSchach SpiegelCirce SpiegelCirceclone SpiegelCouscousCirce SpiegelFileCirce
		SpiegelFileImmunSchach SpiegelImmunschach Spukschach StrictSAT SuperCirce SuperDeckungen
		SymmetrieCirce SymmetrieImmunSchach Take&MakeSchach TauschKoenige TibetSchach TraitorChess
		TransmissionMenace TransmutierendeKoenige TurncoatCirce UltramarinesSchach UltraPatrouille
		UltraSchachZwang UWFeldSchwarz UWFeldWeiss UWnur VaultingKings VerloreneSteine
		VertikaleAntiSymmetrieCirce VertikalesSpiegelCirce VertikaleSymmetrieCirce VogtlaenderSchach Volage
		WangeAnWange WeisseOszillierendeKoenige WeisserAntiSynchronZueger WeisserKuerzestzueger
		WeisserLaengstzueger WeisserMaxDister WeisserMinDister WeisserOhneSchlag WeisserRandzueger
		WeisserReflektierenderKoenig WeisserSchlagzwang WeisserSuperTransmutierenderKoenig
		WeisserSynchronZueger WeisserTransmutierenderKoenig WeisserUltraSchachZwang WeisserVaultingKing
		WeisserVerfolgungszueger WeissesAlphabetischesSchach WeissesKoeniglichesFeld
		WeissesKonsequentesZwangsfeld WeissesZwangsfeld Woozles Wurmloecher ZentralSchach`,
	problem.French: `
		#C ActuatedRevolvingBoard ActuatedRevolvingCentre Alice AllInChess AMU Anda AndaInverse AnnanEchecs
		AntiCirce AntiCirceAntipoden AntiCirceDiagramme AntiCirceEquipollents AntiCirceMalefique
		AntiCirceSymetrique AntiCirceSymetriqueHorizontale AntiCirceSymetriqueVerticale AntiCloneCirce
		AntiFileCirce AntiFileCirceMalefique Antigardes AntiKoeko AntiMarsAntipodeanCirce AntiMarsCirce
		AntiMarsMalefiqueCirce AntiRois AntiSuperCirce BGL Bicaptures Bichromatique Bicolores BiHeffalumps
		BiWoozles BlancAntiSynchronCoup BlancBordCoup BlancCaseForce BlancCaseForceConsequent
		BlancCasePromotion BlancCaseRoyal BlancEchecsAlphabetiques BlancMaxDister BlancMaximum
		BlancMinDister BlancMinimum BlancPoursuite BlancPriseForce BlancRoiReflecteur BlancRoisOscillant
		BlancRoiTransmute BlancSansPrises BlancSuperRoiTransmute BlancSynchronCoup BlancUltraSchachZwang
		BlancVaultingKing Bolero BoleroInverse Breton CameleonPoursuite CameleonSequence CaseMagique
		CASTEchecs CavalierMajeur Chess960 Chinoises Circe CirceAntipoden CirceAssassin CirceCage
		CirceCameleon CirceClone CirceCloneMalefique CirceCouscous CirceCouscousMalefique CirceDanger
		CirceDiagramme CirceDiametrale CirceDoubleAgents CirceEchange CirceEquipollents CirceMalefique
		CirceMalefiqueVerticale CirceParrain CirceSymetrique CirceSymetriqueHorizontale
		CirceSymetriqueVerticale CirceTake&Make CirceTurncoats ContactGrille ContraParrain DarkSide
		Degradierung DernierePrise Disparate DosADos DoubleTibet Duelliste Dummy DynastieRoyale EchangeRole
		EchangeRoque EchecsAlphabetiques EchecsAndernach EchecsAntiAndernach EchecsAntiEinstein
		EchecsArgentins EchecsAvril EchecsBrunner EchecsCameleon EchecsCameleonLigne EchecsCentral
		EchecsEiffel EchecsEinstein EchecsExclusif EchecsExtinction EchecsFonctionnaire EchecsGeneve
		EchecsGhost EchecsGlasgow EchecsHantes EchecsMarins EchecsMessigny EchecsPatience EchecsPhantom
		EchecsPlus EchecsProtee EchecsProvacateurs EchecsRepublicains EchecsRoque EchecsSnek
		EchecsSnekCirculaires EchecsTraitor EchecsUltramarins EchecsVogtlaender Elliuortap FaceAFace
		FileCirce FileCirceMalefique Football Francfort FrischAufCirce FuddledMen Grille Haan HalfInChess
		Heffalumps Hypervolage Imitator Immobilio Immun ImmunAntipoden ImmunDiagramme ImmunEquipollents
		ImmuneSymetriqueHorizontale ImmuneSymetriqueVerticale ImmunFile ImmunFileMalefique ImmunMalefique
		ImmunSymmetrique Influenceur Isardam JoueAJoue Koeko KoekoNouveaux Leffie Leofamily LeseMajeste
		Madrasi MAFF MainlyInChess Make&TakeEchecs MarsCirce MarsCirceMalefique Masand MasandGeneralise
		Maximum Monochromatique MultiCaptures NoirAntiSynchronCoup NoirBordCoup NoirCaseForce
		NoirCaseForceConsequent NoirCasePromotion NoirCaseRoyal NoirEchecs NoirEchecsAlphabetiques
		NoirMaxDister NoirMaximum NoirMinDister NoirMinimum NoirPoursuite NoirPriseForce NoirRoiReflecteur
		NoirRoisOscillant NoirRoiTransmute NoirSansPrises NoirSuperRoiTransmute NoirSynchronCoup
		NoirUltraSchachZwang NoirVaultingKing NorskSjakk OWU PADechecs ParalysePartielle Patrouille Pepo
		PiecesPerdues PionNormale PromSeul QuiPerdGagne RankCirce ReflexionCentrale Retour
		ReversEchecsEinstein RoisEchanges RoisKobul RoisReflecteurs RoisTransmutes Rokagogo
		SansBlancPromotion SansEchecs SansIProm SansNoirPromotion SansPrises SAT Sentinelles SerieCapture
		ShieldedKings SingleBox StrictSAT SuperCirce Supergardes Take&MakeEchecs Tibet TransfertPouvoir
		TransmissionMenace Trou TrousDeVer UltraPatrouille UltraSchachZwang VaultingKings Volage Woozles`,
}
